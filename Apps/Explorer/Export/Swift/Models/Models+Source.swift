extension Models {
    /// One group of lines for each type.
    var declarations: [[String]] { records.map(declaration) + choices.map(declaration) }

    func declaration(of property: Property, isConstant: Bool = false) -> [String] {
        let initial = property.initial.map { " = " + $0 } ?? ""
        return property.docs.comment()
            + ["\(isConstant ? "let" : "var") \(property.name.escapedName): \(spelling(of: property.shape))\(initial)"]
    }

    private func declaration(of record: Record) -> [String] {
        var groups = [record.properties.flatMap { declaration(of: $0, isConstant: record.isClass) }]
        if record.isClass { groups.append(initializer(of: record)) }
        if record.properties.contains(where: { $0.name != $0.key }) {
            let cases = record.properties.map {
                "case " + $0.name.escapedName + ($0.name == $0.key ? "" : " = " + $0.key.literal)
            }
            groups.append(.block("enum CodingKeys: String, CodingKey", [cases]))
        }
        if record.isSent, record.properties.contains(where: \.sendsNull) { groups.append(encoder(of: record)) }
        let head = "\(record.isClass ? "final class" : "struct") \(record.name): Codable, Sendable"
        return record.docs.comment() + .block(head, groups)
    }

    private func initializer(of record: Record) -> [String] {
        let parameters = record.properties.map {
            ["\($0.name.escapedName): \(spelling(of: $0.shape))\($0.shape.isOptional ? " = nil" : "")"]
        }
        let assignments = record.properties.map { "self.\($0.name) = \($0.name.escapedName)" }
        return [String].list("init(", parameters, ") {") + assignments.indented + ["}"]
    }

    private func encoder(of record: Record) -> [String] {
        let lines = record.properties.map { property in
            let verb = property.shape.isOptional && !property.sendsNull ? "encodeIfPresent" : "encode"
            return "try container.\(verb)(self.\(property.name), forKey: .\(property.name))"
        }
        return ["/// Sends `null` for a required value that is `nil`."]
            + .block(
                "func encode(to encoder: any Encoder) throws",
                [["var container = encoder.container(keyedBy: CodingKeys.self)"] + lines])
    }

    private func declaration(of choice: Choice) -> [String] {
        let values = choice.values.map { "static let \($0.name.escapedName) = Self(rawValue: \($0.text.literal))" }
        return .block(
            "struct \(choice.name): RawRepresentable, Codable, Hashable, Sendable", [["let rawValue: String"], values])
    }
}
