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

    private let merged: Deferred<SchemaLayers>

    /// The schema that allows everything.
    public static let any: Schema = Schema([])

    init(_ nodes: [Node]) { merged = Deferred { SchemaLayers(nodes) } }

    /// The name of the component or the file that it refers to, such as `Pet`. A schema written in place has none.
    public var name: String? { merged.value.reference?.name }
    /// Equal for two schemas that refer to the same place. Different components may share a `name`, never an `id`.
    public var id: String? { merged.value.reference?.id ?? merged.value.composedID }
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
        if let type = types.first {
            return types.count > 1 ? .any : type == "file" ? .string : Kind(rawValue: type) ?? .any
        }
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
    /// The values of an object that is used as a dictionary.
    public var additionalProperties: Schema? {
        self["additionalProperties"].bool == true ? .any : child("additionalProperties")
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
}
