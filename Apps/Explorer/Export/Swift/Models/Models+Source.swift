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
        let head = "nonisolated \(record.isClass ? "final class" : "struct") \(record.name): Codable, Sendable"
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
            "nonisolated struct \(choice.name): RawRepresentable, Codable, Hashable, Sendable",
            [["let rawValue: String"], values])
    }

    /// A struct of more words than this, its nested structs counted, is slow to compile and to copy.
    private static let weightLimit: Int = 400

    /// Makes a class of each record that would contain itself, or be too large, as a struct.
    mutating func chooseClasses() {
        var weights = [Int?](repeating: nil, count: records.count)
        var isOpen = [Bool](repeating: false, count: records.count)
        for root in records.indices where weights[root] == nil {
            var stack = [(index: root, next: 0)]
            isOpen[root] = true
            while let (index, next) = stack.popLast() {
                let properties = records[index].properties
                guard next < properties.count else {
                    let weight = properties.reduce(0) { $0 + ($1.shape.inlineRecord.flatMap { weights[$0] } ?? 1) }
                    if weight > max(Self.weightLimit, properties.count) { records[index].isClass = true }
                    weights[index] = records[index].isClass ? 1 : weight
                    isOpen[index] = false
                    continue
                }
                stack.append((index, next + 1))
                guard let inner = properties[next].shape.inlineRecord, weights[inner] == nil else { continue }
                if isOpen[inner] {
                    records[inner].isClass = true
                } else {
                    isOpen[inner] = true
                    stack.append((inner, 0))
                }
            }
        }
    }
}
