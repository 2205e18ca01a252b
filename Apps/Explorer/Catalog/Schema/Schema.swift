/// What a value may be. It is a view that follows references only when asked, so a schema can contain itself.
///
/// References and `allOf` are merged, and `anyOf: [X, null]` reads as a nullable `X`. To walk a schema without
/// looping, stop at an `id` that has been seen: every cycle passes through one.
public struct Schema: Sendable {
    /// The type of a value.
    public enum Kind: String, Sendable {
        case string, integer, number, boolean, array, object
        /// No type is stated, or several are.
        case any
    }

    /// A named member of an object.
    public struct Property: Sendable {
        /// The key.
        public let name: String
        /// What its value may be.
        public let schema: Schema
        /// Whether the object must have it.
        public let isRequired: Bool
    }

    /// As they are written, for what must not rely on merging.
    let roots: [Node]
    private let merged: Deferred<SchemaLayers>

    /// The schema that allows everything.
    public static let any: Schema = Schema([])

    init(_ nodes: [Node]) {
        roots = nodes
        merged = Deferred { SchemaLayers(nodes) }
    }

    /// The name of the component or the file that it refers to, such as `Pet`. A schema written in place has none.
    public var name: String? { merged.value.reference?.name }
    /// Equal for two schemas that refer to the same place. Different components may share a `name`, never an `id`.
    public var id: String? { merged.value.reference?.id ?? merged.value.composedID }
    /// Equal for two schemas that are written alike in one file.
    public var wording: String { roots.map { $0.document + " " + $0.json.text() }.joined(separator: "\n") }
    /// What it refers to, without what the reference adds.
    public var component: Schema? {
        merged.value.reference.flatMap { merged.value.nodes.first?.target(of: $0) }.map { Schema([$0]) }
    }
    /// The steps of the pointer by which it refers to its component.
    public var componentSteps: [String] { merged.value.reference?.pointer.components ?? [] }
    /// The components that it stands for or builds on, nearest first.
    public var bases: [Schema] {
        merged.value.nodes.filter { $0.reference != nil }.map { Schema([$0.with(["$ref": $0.json["$ref"]])]) }
    }
    /// The steps to where it is written in its file.
    public var steps: [String] { roots.first?.json.path.components ?? [] }
    /// Equal for two schemas that are written in the same place.
    public var origin: String { roots.map { "\($0.document)#\($0.json.path)" }.joined(separator: " ") }
    /// The `format`, such as `date-time` or `int64`.
    public var format: String? { self["format"].string }
    /// What the description says about it.
    public var docs: String { self["description"].scalarText ?? self["title"].scalarText ?? "" }
    /// The value that the server assumes.
    public var defaultValue: JSON? { self["default"].present }
    /// The description's own example.
    public var example: JSON? { self["example"].present ?? self["examples"][0].present ?? self["x-example"].present }
    /// Whether it appears only in responses.
    public var isReadOnly: Bool { self["readOnly"].isTrue }
    /// Whether it appears only in requests.
    public var isWriteOnly: Bool { self["writeOnly"].isTrue }
    /// Whether the description advises against it.
    public var isDeprecated: Bool { self["deprecated"].isTrue }

    /// The type, as stated or as the other keywords imply.
    public var kind: Kind {
        let types = self["type"].texts.filter { $0 != "null" }
        if types.count > 1 { return .any }
        if types == ["file"] { return .string }
        if let type = types.first { return Kind(rawValue: type) ?? .any }
        if self["properties"].exists || self["additionalProperties"].exists { return .object }
        if self["items"].exists { return .array }
        return !choices.isEmpty && choices.allSatisfy { $0.kind == .string } ? .string : .any
    }

    /// Whether `null` is allowed.
    public var isNullable: Bool {
        merged.value.allowsNull || self["nullable"].isTrue || self["x-nullable"].isTrue
            || self["type"].texts.contains("null") || self["enum"].elements.contains(where: \.isNull)
    }

    /// Whether the value is a file's bytes.
    public var isFile: Bool {
        format == "binary" || self["type"].string == "file"
            || (self["contentMediaType"].exists && !self["contentEncoding"].exists && kind != .object)
    }

    /// The only values allowed, from `enum` or `const`, less `null`. It is empty if any value of the type will do.
    public var choices: [JSON] { self["const"].present.map { [$0] } ?? self["enum"].elements.filter { !$0.isNull } }

    /// The members of an object, in the order written, inherited ones first.
    public var properties: [Property] {
        let layers = merged.value.nodes
        let required = Set(layers.flatMap { $0.json["required"].elements.compactMap(\.scalarText) })
        let definitions = Dictionary(grouping: layers.flatMap { $0["properties"].members }, by: \.key)
        return merged.value.inheritedFirst.flatMap { $0.json["properties"].keys }.unique { $0 }.map { name in
            Property(
                name: name, schema: Schema(definitions[name, default: []].map(\.value)),
                isRequired: required.contains(name))
        }
    }

    /// The elements of an array.
    public var items: Schema? { child("items") }

    /// What a string holds once it is parsed, as the JSON in an event's data.
    public var contentSchema: Schema? { child("contentSchema") }
    /// The values of an object that is used as a dictionary.
    public var additionalProperties: Schema? {
        if let allowsAny = self["additionalProperties"].bool, allowsAny { return .any }
        return child("additionalProperties")
    }
    /// The schemas of `oneOf` or `anyOf`, of which a value matches at least one.
    public var alternatives: [Schema] { merged.value.alternatives.map { Schema([$0]) } }

    /// Any other keyword, such as `minimum`. It is missing if the schema does not have it.
    public subscript(keyword: String) -> JSON {
        merged.value.nodes.lazy.map { $0.json[keyword] }.first(where: \.exists) ?? .missing
    }

    private func child(_ keyword: String) -> Schema? {
        let nodes = merged.value.nodes.map { $0[keyword] }.filter { $0.json.kind == .object }
        return nodes.isEmpty ? nil : Schema(nodes)
    }

    /// The type in a few words, such as `Pet`, `array of string` or `string (date-time)`.
    public var summary: String { summary(depth: 0) }

    /// The schema itself, or each of its alternatives if it has some.
    var options: [Schema] {
        var found: [Schema] = []
        var pending = [self]
        var budget = 200
        while let schema = pending.popLast() {
            let alternatives = budget > 0 ? schema.alternatives : []
            budget -= alternatives.count
            if alternatives.isEmpty { found.append(schema) } else { pending += alternatives.reversed() }
        }
        return found
    }

    private func summary(depth: Int) -> String {
        if isFile { return "file" }
        let kind = kind
        if let name, kind == .object || kind == .any { return name }
        if kind == .array, depth < 3, let items { return "array of " + items.summary(depth: depth + 1) }
        guard kind == .any else { return kind.rawValue + (format.map { " (\($0))" } ?? "") }
        let options = depth < 2 ? alternatives.prefix(6).map { $0.summary(depth: depth + 1) } : []
        let words = options.isEmpty ? self["type"].texts : options.unique { $0 }
        return words.isEmpty ? "any" : words.joined(separator: " or ")
    }

    /// A value to start a request from, made of the examples, defaults and first choices within it.
    ///
    /// An object has its required members, or all of them if none is required, and never a read-only one.
    public var sample: JSON {
        var budget = 2000
        return sample(within: [], depth: 0, budget: &budget).present ?? [:]
    }

    /// It is missing where the schema comes back to one of those that it is `within`.
    private func sample(within outer: Set<String>, depth: Int, budget: inout Int) -> JSON {
        if let given = example ?? defaultValue ?? choices.first { return given }
        budget -= 1
        guard budget > 0, depth < 12 else { return .missing }
        var outer = outer
        if let id {
            if outer.contains(id) { return .missing }
            outer.insert(id)
        }
        let option = alternatives.first?.sample(within: outer, depth: depth + 1, budget: &budget)
        switch kind {
        case .any: return option ?? (self["type"].texts.contains("string") ? "" : .null)
        case .string: return option ?? JSON(Self.formatSamples[format ?? ""] ?? "")
        case .integer, .number: return option ?? self["minimum"].present ?? 0
        case .boolean: return false
        case .array:
            let element = items?.sample(within: outer, depth: depth + 1, budget: &budget).present
            return JSON(element.map { [$0] } ?? [])
        case .object:
            let writable = properties.filter { !$0.schema.isReadOnly }
            let required = writable.filter(\.isRequired)
            let members = (required.isEmpty ? writable : required).map { property in
                let value = property.schema.sample(within: outer, depth: depth + 1, budget: &budget)
                return (key: property.name, value: value.exists || !property.isRequired ? value : .null)
            }
            return JSON(members: (members + (option ?? .missing).members).unique(by: \.key))
        }
    }

    private static let formatSamples: [String: String] = [
        "date": "2030-01-31", "date-time": "2030-01-31T12:00:00Z", "time": "12:00:00Z", "email": "name@example.com",
        "uri": "https://example.com", "url": "https://example.com", "hostname": "example.com", "ipv4": "192.0.2.1",
        "ipv6": "2001:db8::1", "uuid": "00000000-0000-4000-8000-000000000000",
    ]

    /// The shape of an example, with nothing required. `wholeNumbers` is the type for a number with no fraction.
    init(inferredFrom example: JSON, wholeNumbers: Kind = .integer) {
        self.init([.standalone(Self.shape(of: [example], wholeNumbers: wholeNumbers, depth: 0))])
    }

    /// One schema for all of `examples`, which are the values seen at one place.
    private static func shape(of examples: [JSON], wholeNumbers: Kind, depth: Int) -> JSON {
        let values = examples.compactMap(\.present)
        guard let kind = values.first?.kind, values.allSatisfy({ $0.kind == kind }), depth < 16 else { return [:] }
        let inner = { shape(of: $0, wholeNumbers: wholeNumbers, depth: depth + 1) }
        switch kind {
        case .object:
            let properties = values.flatMap(\.members).grouped(by: \.key).map { ($0, inner($1.map(\.value))) }
            return ["type": "object", "properties": JSON(members: properties)]
        case .array: return ["type": "array", "items": inner(values.flatMap(\.elements))]
        case .number:
            let isWhole = values.allSatisfy { $0.int.map(String.init) == $0.numberText }
            return ["type": JSON(isWhole ? wholeNumbers.rawValue : "number")]
        default: return ["type": kind == .bool ? "boolean" : "string"]
        }
    }
}
