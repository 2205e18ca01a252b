import LibrettoPlumbing

/// What each event or line of a stream is held to.
struct RowSchema {
    private static let eventFields: Set<String> = ["data", "event", "id", "retry"]

    let schema: Schema
    private let format: StreamFormat
    /// The fields of an event that the schema names. It is empty if the schema is that of the data alone.
    private let fields: Set<String>
    /// Whether the data is described as the text that it is, and not as the JSON that it spells.
    private let isDataText: Bool
    /// The schemas of the data, of which one has to fit.
    private let dataSchemas: [Schema]

    /// `nil` if the stream is described only as a text or a file.
    init?(_ content: Endpoint.Content, format: StreamFormat) {
        let whole = content.schema
        guard content.itemSchema != nil || (whole.kind != .string && !whole.isFile) else { return nil }
        // Before OpenAPI 3.2 had `itemSchema`, `schema` described one item or the array of them.
        schema = content.itemSchema ?? whole.items ?? whole
        self.format = format
        let properties = ([schema] + schema.options).flatMap(\.properties)
        let names = Set(properties.map(\.name))
        let isEvent = format == .events && names.isSubset(of: Self.eventFields)
        fields = isEvent && (names.contains("data") || content.itemSchema != nil) ? names : []
        dataSchemas = fields.isEmpty ? [schema] : properties.filter { $0.name == "data" }.map(\.schema)
        isDataText = dataSchemas.flatMap(\.options).allSatisfy { $0.kind == .string || $0.contentSchema != nil }
    }

    /// It is missing for a line or an event that has to be JSON, and is not.
    func value(of record: StreamRecord) -> JSON {
        let parsed = try? JSON(parsing: record.data)
        guard format == .events else { return parsed ?? .missing }
        guard parsed != nil || isDataText || allowsText else { return .missing }
        let text = JSON(String(decoding: record.data, as: UTF8.self))
        let data = isDataText ? text : parsed ?? text
        guard !fields.isEmpty else { return data }
        let isNamed = record.name != "message" || fields.contains("event")
        return [
            "event": isNamed ? JSON(record.name) : .missing, "id": record.id.map { JSON($0) } ?? .missing, "data": data,
        ]
    }

    private var allowsText: Bool {
        let rules = SchemaRules()
        return withExtendedLifetime(rules) {
            dataSchemas.contains { $0.roots.allSatisfy { rules.rule(for: $0).types.contains(.string) } }
        }
    }
}
