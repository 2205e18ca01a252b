import LibrettoPlumbing

/// Finds whether a reply is a stream, and of what.
struct StreamReader {
    private static let eventFields: Set<String> = ["id", "event", "data", "retry"]

    let schemas: SchemaReader

    /// For an operation whose success is a stream, and never one JSON document.
    func stream(of endpoint: Endpoint, named name: TypeName) -> StreamCode? {
        guard endpoint.method != .head, let content = endpoint.success?.contents.first,
            let format = content.streamFormat
        else { return nil }
        // Before OpenAPI 3.2 had `itemSchema`, `schema` described one item or the array of them.
        var schema = content.itemSchema ?? content.schema.items ?? content.schema
        let names = Set(schema.properties.map(\.name))
        if format == .events, names.isSubset(of: Self.eventFields),
            let data = schema.properties.first(where: { $0.name == "data" })
        {
            schema = data.schema.contentSchema ?? data.schema
        }
        guard schema.kind == .object || schema.kind == .array || !schema.alternatives.isEmpty else {
            return StreamCode(format: format, element: nil)
        }
        let element = schemas.shape(of: schema, named: name)
        return StreamCode(format: format, element: element.unwrapped.isScalar ? nil : element)
    }

    /// For a response that has the start of a stream as its body.
    func stream(inferredFrom response: NetworkResponse, noun: String) -> StreamCode? {
        guard let format = StreamFormat(mediaType: response.headers.mediaType) else { return nil }
        var parser = StreamParser(format, limit: .max)
        parser.append(response.body)
        var samples: [JSON] = []
        while let record = try? parser.next() {
            guard !record.isDoneMark, !record.data.isEmpty else { continue }
            samples.append((try? JSON(parsing: record.data)) ?? .null)
        }
        let areObjects = !samples.isEmpty && samples.allSatisfy { $0.kind == .object }
        guard areObjects else { return StreamCode(format: format, element: nil) }
        // The first events say little about which keys the later ones have.
        let name = TypeName(noun, in: .module)
        let element = SampleReader(schemas.models).shape(inferredFrom: samples, named: name, as: .example)
        return StreamCode(format: format, element: element)
    }
}

extension Endpoint.Content {
    var streamFormat: StreamFormat? { StreamFormat(mediaType: bareType) }
}
