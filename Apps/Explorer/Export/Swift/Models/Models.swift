import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// The types of one exported file.
struct Models {
    /// A stored property of a record or of a route.
    struct Property {
        let key: String
        let name: String
        var shape: Shape
        var docs: String = ""
        /// What the example passes for it.
        var sample: JSON?
        /// Gives a sample when one is needed, which for most properties is never.
        var schema: Schema?
        /// The Swift for its default value.
        var initial: String?
        var isReadOnly: Bool = false
        /// Whether `nil` has to be sent as `null`, since the key is required.
        var sendsNull: Bool = false
    }

    /// An object with known keys.
    struct Record {
        let name: String
        var docs: String = ""
        var properties: [Property] = []
        var isSent: Bool = false
        var isClass: Bool = false
    }

    /// A string with known values. It is not an enum, which would fail on the day that the server adds one.
    struct Choice {
        let name: String
        let values: [(name: String, text: String)]
    }

    var scope: Scope = .types
    var records: [Record] = []
    private(set) var choices: [Choice] = []
    /// The records made for schemas, by `Schema.id`.
    private var recordsBySchemaID: [String: Int] = [:]
    /// What to call the lists under these keys of a reply, in the plural.
    private var itemNames: [String: String] = [:]
    private var choicesByValues: [[String]: Int] = [:]

    private mutating func addRecord(named preferredName: String, docs: String = "") -> Int {
        records.append(Record(name: claim(preferredName), docs: docs))
        return records.count - 1
    }

    /// The same values for the same `subject` make one type, so that what one call returns can be passed to the next.
    private mutating func choice(named preferredName: String, subject: String, values: [String]) -> Shape {
        if let index = choicesByValues[[subject] + values] { return .choice(index) }
        // `.none` and `.some` would be taken for those of `Optional`.
        var members = Scope.members(besides: ["none", "some"])
        choices.append(Choice(name: claim(preferredName), values: values.map { (members.claim($0.memberName), $0) }))
        choicesByValues[[subject] + values] = choices.count - 1
        return .choice(choices.count - 1)
    }

    /// A nested type is named after its whole path, of which the end says the most.
    private mutating func claim(_ preferredName: String) -> String {
        let name = preferredName.typeName
        guard name.count > 64 else { return scope.claim(name, suffix: "Model") }
        // The first word of the end may be cut, so it is dropped.
        let lastWords = String(name.suffix(56)).words.dropFirst()
        return scope.claim(lastWords.joined(separator: " ").typeName, suffix: "Model")
    }

    /// Notes the records that `shape` puts in a request. What only the server sets need not be given for them.
    mutating func markAsSent(_ shape: Shape) {
        var pending = [shape]
        while let shape = pending.popLast() {
            guard let index = shape.innermostRecord, !records[index].isSent else { continue }
            records[index].isSent = true
            for (position, property) in records[index].properties.enumerated() {
                if property.isReadOnly {
                    records[index].properties[position].shape = property.shape.orNil
                } else {
                    pending.append(property.shape)
                }
            }
        }
    }

    func spelling(of shape: Shape) -> String {
        switch shape {
        case .string: "String"
        case .int: "Int"
        case .unsigned: "UInt64"
        case .double: "Double"
        case .decimal: "Decimal"
        case .bool: "Bool"
        case .date: "Date"
        case .json: "JSON"
        case .data: "Data"
        case .file: "URL"
        case .array(let element): "[\(spelling(of: element))]"
        case .dictionary(let value): "[String: \(spelling(of: value))]"
        case .optional(let inner): spelling(of: inner) + "?"
        case .record(let index): records[index].name
        case .choice(let index): choices[index].name
        }
    }

    private typealias Unfilled = [(index: Int, schema: Schema)]

    /// The type for `schema`, with all the types that it needs. `preferredName` names it unless the description does.
    mutating func shape(of schema: Schema, named preferredName: String) -> Shape {
        // A queue, since a chain of references can be longer than the stack is deep.
        var unfilled: Unfilled = []
        let result = shape(of: schema, named: preferredName, inside: [], unfilled: &unfilled)
        var next = 0
        while next < unfilled.count {
            let (index, schema) = unfilled[next]
            var members = Scope.members()
            let properties = schema.properties.map { member in
                let preferredName = records[index].name + " " + member.name
                let type = shape(of: member.schema, named: preferredName, inside: [], unfilled: &unfilled)
                let isCertain = member.isRequired && !member.schema.isWriteOnly
                return Property(
                    key: member.name, name: members.claim(member.name.memberName), shape: isCertain ? type : type.orNil,
                    docs: member.schema.name == nil ? member.schema.docs : "",
                    schema: member.isRequired && !member.schema.isReadOnly ? member.schema : nil,
                    isReadOnly: member.schema.isReadOnly,
                    sendsNull: isCertain && type.isOptional && !member.schema.isReadOnly)
            }
            records[index].properties = properties
            next += 1
        }
        return result
    }

    /// `collections` identifies the arrays and dictionaries around it, up to the nearest record.
    private mutating func shape(
        of schema: Schema, named preferredName: String, inside collections: [String?], unfilled: inout Unfilled
    ) -> Shape {
        let name = schema.name ?? preferredName
        var result = Self.scalar(schema) ?? .json
        if collections.count > 8 || (schema.id != nil && collections.contains(schema.id)) { return .json }
        switch schema.kind {
        case .string where result == .string:
            var seen: Set<String> = []
            let values = schema.choices.compactMap(\.string).filter { seen.insert($0).inserted }
            let subject = schema.name ?? preferredName.words.last?.lowercased() ?? ""
            if (2...100).contains(values.count) { result = choice(named: name, subject: subject, values: values) }
        case .array:
            let inner = collections + [schema.id]
            result = .array(shape(of: schema.items ?? .any, named: name.singular, inside: inner, unfilled: &unfilled))
        // The fields of the alternatives would have no place in a record, and be lost.
        case .object where schema.alternatives.allSatisfy(\.properties.isEmpty):
            if let index = schema.id.flatMap({ recordsBySchemaID[$0] }) {
                result = .record(index)
            } else if !schema.properties.isEmpty, records.count < 20_000 {
                let index = addRecord(named: name, docs: schema.docs)
                if let id = schema.id { recordsBySchemaID[id] = index }
                unfilled.append((index, schema))
                result = .record(index)
            } else if let values = schema.additionalProperties, schema.properties.isEmpty {
                let inner = collections + [schema.id]
                result = .dictionary(shape(of: values, named: name + " Value", inside: inner, unfilled: &unfilled))
            }
        case .any:
            let kinds = Set(schema.alternatives.map(Self.scalar))
            if kinds.count == 1, let only = schema.alternatives.first.flatMap(Self.scalar) { result = only }
        default: break
        }
        return schema.isNullable ? result.orNil : result
    }

    private static func scalar(_ schema: Schema) -> Shape? {
        switch schema.kind {
        case .string: schema.format == "date-time" ? .date : .string
        case .integer: schema.format == "uint64" ? .unsigned : .int
        case .number: schema.format == "decimal" ? .decimal : .double
        case .boolean: .bool
        default: nil
        }
    }

    /// What a set of sample values is evidence of.
    enum Evidence {
        /// What a server sent. A key that every sample has is taken to be required.
        case reply
        /// An example in a description, which may well be incomplete.
        case example
        /// What the user sent, and the export must be able to send again exactly.
        case request
    }

    /// The narrowest type that holds every one of `samples`.
    mutating func shape(inferredFrom samples: [JSON], named name: String, as evidence: Evidence, depth: Int = 0)
        -> Shape
    {
        let values = samples.filter { !$0.isNull }
        var result = Shape.json
        if let kind = values.first?.kind, values.allSatisfy({ $0.kind == kind }), depth < 24 {
            switch kind {
            case .bool: result = .bool
            case .string: result = evidence != .request && values.allSatisfy(Self.isDate) ? .date : .string
            case .number: result = Self.number(holding: values)
            case .array:
                let elements = values.flatMap(\.elements)
                result = .array(shape(inferredFrom: elements, named: name.singular, as: evidence, depth: depth + 1))
            case .object: result = object(inferredFrom: values, named: name, as: evidence, depth: depth + 1)
            case .null, .missing: break
            }
        }
        guard values.count < samples.count else { return result }
        return evidence == .request ? .json : result.orNil
    }

    private mutating func object(inferredFrom objects: [JSON], named name: String, as evidence: Evidence, depth: Int)
        -> Shape
    {
        var keys: [String] = []
        var samples: [String: [JSON]] = [:]
        for object in objects {
            var seen: Set<String> = []
            for (key, value) in object.members where seen.insert(key).inserted {
                if samples[key] == nil { keys.append(key) }
                samples[key, default: []].append(value)
            }
        }
        guard !keys.isEmpty, records.count < 2000 else { return .json }
        // Keys such as ids and dates are data, and not fields.
        if keys.count > 500 || keys.allSatisfy(\.startsWithDigit) {
            let values = keys.flatMap { samples[$0, default: []] }
            return .dictionary(shape(inferredFrom: values, named: name + " Value", as: evidence, depth: depth))
        }
        let index = addRecord(named: name)
        var members = Scope.members()
        let properties = keys.map { key in
            let values = samples[key, default: []]
            let itemName = depth <= 2 ? itemNames[key] : nil
            let preferredName = itemName ?? records[index].name + " " + key
            let type = shape(inferredFrom: values, named: preferredName, as: evidence, depth: depth)
            let isCertain = values.count == objects.count && evidence != .example
            return Property(key: key, name: members.claim(key.memberName), shape: isCertain ? type : type.orNil)
        }
        records[index].properties = properties
        return .record(index)
    }

    private static func number(holding values: [JSON]) -> Shape {
        let isWhole = values.allSatisfy { value in
            guard let text = value.numberText else { return false }
            return !text.utf8.contains(where: ".eE".utf8.contains)
        }
        guard isWhole else { return values.allSatisfy { $0.double != nil } ? .double : .json }
        if values.allSatisfy({ $0.int != nil }) { return .int }
        return values.allSatisfy { $0.text().utf8.count <= 38 } ? .decimal : .json
    }

    static func isDate(_ value: JSON) -> Bool {
        guard let text = value.string?.utf8, text.count >= 20, text.dropFirst(10).first == UInt8(ascii: "T") else {
            return false
        }
        return (try? FastJSONParser().decode(Date.self, from: value.data)) != nil
    }

    /// The output of a call that got `response`, or `nil` for `Void`. `noun` is what its address calls the resource.
    mutating func output(inferredFrom response: NetworkResponse, page: Page<JSON>?, noun: String) -> Shape? {
        guard !response.body.isEmpty else { return nil }
        guard let body = page?.body ?? (try? response.decode(JSON.self)) else {
            let mediaType = response.headers.mediaType ?? ""
            return mediaType.hasPrefix("text/") ? .string : .data
        }
        guard let path = page?.collectionKeyPath?.components, let listKey = path.prefix(while: { $0 != "*" }).last
        else {
            let shape = shape(inferredFrom: [body], named: noun, as: .reply)
            return shape == .string ? .json : shape
        }
        itemNames[listKey] = noun
        defer { itemNames = [:] }
        let shape = shape(inferredFrom: [body], named: noun + " Page", as: .reply)
        // Members beside the items, such as the next page's address, may be missing on other pages.
        var pending = [(shape: shape, path: path[...])]
        while let (shape, path) = pending.popLast() {
            guard let index = shape.inlineRecord else { continue }
            for (position, property) in records[index].properties.enumerated() {
                let leadsToItems = property.key == path.first
                if !leadsToItems { records[index].properties[position].shape = property.shape.orNil }
                pending.append((property.shape, leadsToItems ? path.dropFirst() : []))
            }
        }
        return shape
    }
}
