/// Writes the models of a single file, whose coding the compiler synthesizes.
struct FileModelPrinter {
    let models: Models

    /// One group of lines for each type.
    var declarations: [[String]] { models.records.map(declaration) + models.choices.map(declaration) }

    private func declaration(of record: Models.Record) -> [String] {
        let properties = PropertyPrinter(models: models)
        let isClass = record.isIndirect
        var groups = [record.properties.flatMap { properties.declaration(of: $0, isConstant: isClass) }]
        if isClass { groups.append(properties.initializer(of: record.properties)) }
        if record.properties.contains(where: { $0.name != $0.key }) {
            let cases = record.properties.map {
                "case " + $0.name.escapedName + ($0.name == $0.key ? "" : " = " + $0.key.literal)
            }
            groups.append(.block("enum CodingKeys: String, CodingKey", [cases]))
        }
        if record.isSent, record.properties.contains(where: \.sendsNull) { groups.append(encoder(of: record)) }
        let head = "nonisolated \(isClass ? "final class" : "struct") \(record.name.text): Codable, Sendable"
        return record.docs.comment() + .block(head, groups)
    }

    private func encoder(of record: Models.Record) -> [String] {
        let lines = record.properties.map { property in
            let verb = property.shape.isOptional && !property.sendsNull ? "encodeIfPresent" : "encode"
            return "try container.\(verb)(self.\(property.name), forKey: .\(property.name))"
        }
        return ["/// Sends `null` for a required value that is `nil`."]
            + .block(
                "func encode(to encoder: any Encoder) throws",
                [["var container = encoder.container(keyedBy: CodingKeys.self)"] + lines])
    }

    private func declaration(of choice: Models.Choice) -> [String] {
        let values = choice.values.map { "static let \($0.name.escapedName) = Self(rawValue: \($0.text.literal))" }
        return .block(
            "nonisolated struct \(choice.name.text): RawRepresentable, Codable, Hashable, Sendable",
            [["let rawValue: String"], values])
    }
}
