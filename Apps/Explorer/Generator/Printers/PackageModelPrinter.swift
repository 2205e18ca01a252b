/// Writes the models of a package. They are coded through its support types, which keeps what has no property, and
/// compiles faster than `CodingKeys` do.
struct PackageModelPrinter {
    let models: Models

    private var properties: PropertyPrinter { PropertyPrinter(models: models, boxesRecords: true) }

    /// It is empty for a type that needs none.
    func declaration(of shape: Shape) -> [String] {
        switch shape {
        case .record(let index): declaration(of: models.records[index])
        case .choice(let index): declaration(of: models.choices[index])
        case .union(let index): UnionPrinter(models: models).declaration(of: models.unions[index])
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
        var arguments = [
            keys(record.properties.filter(\.isRequired)).wrapped("required: "),
            keys(record.properties.filter { !$0.isRequired }).wrapped("optional: "),
            [String].dictionary(knownValues(of: record)).wrapped("values: "),
        ]
        let inner = record.properties.compactMap { property -> (key: String, value: [String])? in
            let shape = property.shape.unwrapped
            guard let index = (shape.isArray ? shape.element : shape)?.inlineRecord else { return nil }
            let constants = models.records[index].properties.compactMap { member in
                member.constant.map { (key: member.key, value: [$0.text().literal]) }
            }
            return constants.isEmpty ? nil : (property.key, .dictionary(constants))
        }
        if !inner.isEmpty { arguments.append([String].dictionary(inner).wrapped("innerConstants: ")) }
        return .list("static let objectOutline = ObjectOutline(", arguments, ")")
    }

    private func knownValues(of record: Models.Record) -> [(key: String, value: [String])] {
        record.properties.compactMap { property in
            if let constant = property.constant { return (property.key, ["[\(constant.text().literal)]"]) }
            guard case .choice(let index) = property.shape.unwrapped, models.choices[index].values.count <= 8 else {
                return nil
            }
            return (property.key, .list("[", models.choices[index].values.map { [JSON($0.text).text().literal] }, "]"))
        }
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
