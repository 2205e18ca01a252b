/// Writes the members of the struct for an object.
struct RecordPrinter {
    let record: Models.Record
    let speller: TypeSpeller

    private var models: Models { speller.models }
    private var properties: PropertyPrinter { PropertyPrinter(speller: speller, boxesRecords: true) }

    var protocols: [String] {
        let hasID = record.properties.contains { $0.name == "id" && !$0.shape.isPatch }
        return hasID ? ["GeneratedObject", "Identifiable"] : ["GeneratedObject"]
    }

    var members: [[String]] {
        let extras = "additionalProperties: [String: \(speller.spelling(of: record.extras))]"
        let stored =
            record.properties.flatMap(properties.declaration) + [
                "/// The members that have no property here.", "public var " + extras,
                "private var wireSpelling: WireSpelling = WireSpelling()",
            ]
        let initializer = properties.initializer(
            of: record.properties,
            extra: (extras + " = [:]", "self.additionalProperties = additionalProperties"))
        return [stored, initializer, decoder, visitor, outline]
    }

    private var decoder: [String] {
        // Those that throw come first, so that little has to be destroyed when they do. Plain values come before
        // nested ones, so that the wrong case of an enum fails early.
        let ordered = [true, false].flatMap { isRequired in
            let group = record.properties.filter { $0.isRequired == isRequired }
            return group.filter(\.shape.innermost.isScalar) + group.filter { !$0.shape.innermost.isScalar }
        }
        let reads = ordered.map { "self.\(properties.storedName(of: $0)) = \(Self.reading($0))" }
        let opening = "\(reads.isEmpty ? "let" : "var") object = try ObjectReader(decoder)"
        let type = record.extras == .json ? "" : "as: \(speller.spelling(of: record.extras)).self"
        let ending = ["self.additionalProperties = try object.rest(\(type))", "self.wireSpelling = object.spelling"]
        return .block("public init(from decoder: any Decoder) throws", [[opening] + reads + ending])
    }

    private static func reading(_ property: Models.Property) -> String {
        let key = property.key.literal
        let plainName = property.shape.plainName
        if property.isRequired {
            let label = property.mayBeQuoted ? "quoted" : plainName
            return "try object.required(\(label.map { $0 + ": " } ?? "")\(key))"
        }
        let verb = property.shape.isPatch ? "patch" : "optional"
        return property.mayBeQuoted ? "object.\(verb)(quoted: \(key))" : "object.\(plainName ?? verb)(\(key))"
    }

    private var visitor: [String] {
        let rest = "visitor.rest(self.additionalProperties, other.additionalProperties, spelling: self.wireSpelling)"
        let visits = record.properties.map { property in
            let (verb, ending) = Self.visiting(property)
            let path = properties.storedName(of: property) + ending
            return "visitor.\(verb)(\(property.key.literal), self.\(path), other.\(path))"
        }
        return .block(
            "public func visitMembers(with other: Self, by visitor: inout some MemberVisitor)", [[rest] + visits])
    }

    /// The method of `MemberVisitor`, and what follows the property's name.
    private static func visiting(_ property: Models.Property) -> (verb: String, ending: String) {
        let shape = property.shape
        if shape.isPatch { return ("patch", "") }
        if property.sendsNull, shape.isOptional { return ("nullable", "") }
        if shape.unwrapped.isChoice { return ("string", shape.isOptional ? "?.rawValue" : ".rawValue") }
        return (shape.plainName ?? (shape.isOptional ? "optional" : "required"), "")
    }

    private var outline: [String] {
        guard record.isAlternative else { return [] }
        func keys(_ properties: [Models.Property]) -> [String] { .list("[", properties.map { [$0.key.literal] }, "]") }
        var arguments = [
            keys(record.properties.filter(\.isRequired)).wrapped("required: "),
            keys(record.properties.filter { !$0.isRequired }).wrapped("optional: "),
            [String].dictionary(knownValues).wrapped("values: "),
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
        return .list("static let objectOutline: ObjectOutline = ObjectOutline(", arguments, ")")
    }

    private var knownValues: [(key: String, value: [String])] {
        record.properties.compactMap { property in
            if let constant = property.constant { return (property.key, ["[\(constant.text().literal)]"]) }
            guard case .choice(let index) = property.shape.unwrapped, models.choices[index].values.count <= 8 else {
                return nil
            }
            return (property.key, .list("[", models.choices[index].values.map { [JSON($0.text).text().literal] }, "]"))
        }
    }
}

extension Models.Property {
    /// Whether decoding fails without it.
    fileprivate var isRequired: Bool { !shape.isOptional && !shape.isPatch }
}
