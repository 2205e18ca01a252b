import Libretto

/// Writes the models of a package. They are coded through its support types, which keeps what has no property, and
/// compiles faster than `CodingKeys` do.
struct PackageModelPrinter {
    private let models: Models
    private let properties: PropertyPrinter

    init(models: Models) {
        self.models = models
        properties = PropertyPrinter(models: models, boxesRecords: true)
    }

    /// It is empty for a type that needs none.
    func declaration(of shape: Shape) -> [String] {
        switch shape {
        case .record(let index): declaration(of: models.records[index])
        case .choice(let index): declaration(of: models.choices[index])
        case .union(let index): declaration(of: models.unions[index])
        default: []
        }
    }

    private func declaration(of record: Models.Record) -> [String] {
        let extras = "additionalProperties: [String: \(models.spelling(of: record.extras))]"
        let stored =
            record.properties.flatMap { properties.declaration(of: $0) } + [
                "/// The members that have no property here.", "public var " + extras,
                "private var wireSpelling = WireSpelling()",
            ]
        let initializer = properties.initializer(
            of: record.isAlternative ? record.properties.map(\.startingAsItsConstant) : record.properties,
            extra: (extras + " = [:]", "self.additionalProperties = additionalProperties"))
        let equality = properties.equality(of: record.properties, extra: "additionalProperties")
        let groups = [stored, initializer, decoder(of: record), encoder(of: record), equality, outline(of: record)]
        return models.form.comment(record.docs)
            + .block("public nonisolated struct \(record.name.text): Codable, Equatable, Sendable", groups)
    }

    private func decoder(of record: Models.Record) -> [String] {
        // Those that throw come first, so that little has to be destroyed when they do. Plain values come before
        // nested ones, so that the wrong case of an enum fails early.
        let ordered = [true, false].flatMap { isRequired in
            let group = record.properties.filter { $0.isRequired == isRequired }
            return group.filter(\.shape.innermost.isScalar) + group.filter { !$0.shape.innermost.isScalar }
        }
        let reads = ordered.map { property in
            let arguments = "(\(property.key.literal)\(property.mayBeQuoted ? ", mayBeQuoted: true" : ""))"
            guard property.isRequired else {
                let plainName = property.mayBeQuoted ? nil : property.shape.plainName
                let verb = property.shape.isPatch ? "patch" : plainName ?? "optional"
                return properties.assignment(of: "object." + verb + arguments, to: property)
            }
            return properties.assignment(of: "try object.required" + arguments, to: property)
        }
        let ending = ["self.additionalProperties = try object.rest()", "self.wireSpelling = object.spelling"]
        return .block(
            "public init(from decoder: any Decoder) throws",
            [["let object = try ObjectDecoder(decoder)"] + reads + ending])
    }

    private func encoder(of record: Models.Record) -> [String] {
        let writes = record.properties.map { property in
            let verb = property.shape.isPatch ? "patch" : "write"
            let option = property.sendsNull && property.shape.isOptional ? ", isRequired: true" : ""
            // Without its type, `nil` could be taken for a value that is there.
            let plainName = option.isEmpty ? property.shape.plainName : nil
            let label = property.shape.isOptional ? (plainName ?? "optional") + ": " : ""
            return "object.\(verb)(\(property.key.literal), \(label)\(properties.value(of: property))\(option))"
        }
        let lines =
            ["let object = ObjectEncoder(encoder, self.wireSpelling)"] + writes
            + ["try object.finish(self.additionalProperties)"]
        return .block("public func encode(to encoder: any Encoder) throws", [lines])
    }

    private func outline(of record: Models.Record) -> [String] {
        guard record.isAlternative else { return [] }
        func keys(_ properties: [Models.Property]) -> [String] { .list("[", properties.map { [$0.key.literal] }, "]") }
        let constants = record.properties.compactMap { property -> (key: String, value: [String])? in
            if let constant = property.constant { return (property.key, ["[\(constant.text().literal)]"]) }
            guard case .choice(let index) = property.shape.unwrapped, models.choices[index].values.count <= 8 else {
                return nil
            }
            return (property.key, .list("[", models.choices[index].values.map { [JSON($0.text).text().literal] }, "]"))
        }
        let arguments = [
            keys(record.properties.filter(\.isRequired)).wrapped("required: "),
            keys(record.properties.filter { !$0.isRequired }).wrapped("optional: "),
            [String].dictionary(constants).wrapped("values: "),
        ]
        return .list("static let objectOutline = ObjectOutline(", arguments, ")")
    }

    private func declaration(of choice: Models.Choice) -> [String] {
        let values = choice.values.map {
            "public static var \($0.name.escapedName): Self { Self(rawValue: \($0.text.literal)) }"
        }
        let groups = [
            ["public let rawValue: String"], ["public init(rawValue: String) { self.rawValue = rawValue }"], values,
        ]
        return models.form.comment(choice.docs)
            + .block(
                "public nonisolated struct \(choice.name.text): RawRepresentable, Codable, Hashable, Sendable", groups)
    }

    private func declaration(of union: Models.Union) -> [String] {
        let cases =
            union.cases.map { item in
                let name = item.name.escapedName
                guard let shape = item.shape else { return "case " + name }
                let isIndirect = shape.inlineRecord != nil || shape.isUnion
                return "\(isIndirect ? "indirect " : "")case \(name)(\(models.spelling(of: shape)))"
            } + [
                "/// A value that is none of the above, such as one that the server added later.", "case unknown(JSON)",
            ]
        let groups = [cases, decoder(of: union), encoder(of: union), allTags(of: union)]
        return models.form.comment(union.docs)
            + .block("public nonisolated enum \(union.name.text): Codable, Equatable, Sendable", groups)
    }

    private func decoder(of union: Models.Union) -> [String] {
        // A wide type is tried after the narrow ones whose values it would take too.
        let wide: [Shape?] = [.string, .double, .decimal]
        let ordered =
            union.cases.filter { $0.shape == nil }
            + union.cases.filter { $0.shape != nil && !wide.contains($0.shape) }
            + union.cases.filter { wide.contains($0.shape) }
        let offers = ordered.map { item in
            var arguments = ["Self." + item.name]
            if case .constant(let text) = item.payload { arguments.append("for: " + text.literal) }
            if case .record(let index) = item.shape, models.records[index].isAlternative {
                arguments.append("outline: \(models.records[index].name.text).objectOutline")
            }
            if !item.tags.isEmpty, item.shape != nil {
                arguments.append("tags: " + Self.list(item.tags))
            }
            return "union.offer(\(arguments.joined(separator: ", ")))"
        }
        let discriminator = union.discriminator.map { ", discriminator: " + $0.literal } ?? ""
        let lines =
            ["let union = try UnionDecoder<Self>(decoder\(discriminator))"] + offers
            + ["self = try union.value(or: Self.unknown)"]
        return .block("public init(from decoder: any Decoder) throws", [lines])
    }

    private func encoder(of union: Models.Union) -> [String] {
        let cases = union.cases.map { item in
            if case .constant(let text) = item.payload {
                return "case .\(item.name): try encoder.write(\(text.literal))"
            }
            var tag = ""
            if let key = union.discriminator, item.isTaggedRecord {
                tag = ", tagged: \(Self.list(item.tags)), among: Self.allTags, at: \(key.literal)"
            }
            return "case .\(item.name)(let value): try encoder.write(value\(tag))"
        }
        let lines = ["switch self {"] + cases + ["case .unknown(let value): try encoder.write(value)", "}"]
        return .block("public func encode(to encoder: any Encoder) throws", [lines])
    }

    private func allTags(of union: Models.Union) -> [String] {
        guard union.cases.contains(where: \.isTaggedRecord) else { return [] }
        let tags = union.cases.flatMap(\.tags).map { [$0.literal] }
        return .list("private static let allTags: Set<String> = [", tags, "]")
    }

    private static func list(_ texts: [String]) -> String { "[\(texts.map(\.literal).joined(separator: ", "))]" }
}

extension Models.Union.Case {
    fileprivate var isTaggedRecord: Bool { !tags.isEmpty && shape?.inlineRecord != nil }
}

extension Models.Property {
    /// Without its constant, a server would take one case of an enum for another.
    fileprivate var startingAsItsConstant: Self {
        var property = self
        if shape == .optional(.string), initial == nil { property.initial = constant?.string?.literal }
        return property
    }

    /// Whether decoding fails without it.
    fileprivate var isRequired: Bool { !shape.isOptional && !shape.isPatch }
}
