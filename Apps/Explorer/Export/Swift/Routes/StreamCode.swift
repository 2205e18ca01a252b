import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// How an exported example reads a reply that is a stream.
struct StreamCode {
    private static let eventFields: Set<String> = ["id", "event", "data", "retry"]

    private let format: StreamFormat
    /// The type of an event's data or of a line. `nil` leaves an event's data as text.
    private let element: Shape?

    /// For an operation whose success is a stream, and never one JSON document.
    init?(_ endpoint: Endpoint, named name: String, models: inout Models) {
        guard endpoint.method != .head, let content = endpoint.success?.contents.first,
            let format = StreamFormat(mediaType: HTTPHeaders(["Content-Type": content.mediaType]).mediaType)
        else { return nil }
        // Before OpenAPI 3.2 had `itemSchema`, `schema` described one item or the array of them.
        var schema = content.itemSchema ?? content.schema.items ?? content.schema
        let names = Set(schema.properties.map(\.name))
        if format == .events, names.isSubset(of: Self.eventFields),
            let data = schema.properties.first(where: { $0.name == "data" })
        {
            schema = data.schema.contentSchema ?? data.schema
        }
        let isStructured = schema.kind == .object || schema.kind == .array
        self.init(format, element: isStructured ? models.shape(of: schema, named: name + " Item") : nil)
    }

    /// For a response that has the start of a stream as its body.
    init?(inferredFrom response: NetworkResponse, noun: String, models: inout Models) {
        guard let format = StreamFormat(mediaType: response.headers.mediaType) else { return nil }
        var parser = StreamParser(format, limit: .max)
        parser.append(response.body)
        var samples: [JSON] = []
        while let record = try? parser.next() {
            guard !record.isDoneMark, !record.data.isEmpty else { continue }
            samples.append((try? JSON(parsing: record.data)) ?? .null)
        }
        let areObjects = !samples.isEmpty && samples.allSatisfy { $0.kind == .object }
        // The first events say little about which keys the later ones have.
        self.init(format, element: areObjects ? models.shape(inferredFrom: samples, named: noun, as: .example) : nil)
    }

    private init(_ format: StreamFormat, element: Shape?) {
        self.format = format
        self.element = element
    }

    /// The loop that prints the stream of `route`.
    func loop(models: Models) -> [String] {
        let type = models.spelling(of: element?.unwrapped ?? .json)
        if format == .jsonLines {
            return .block("for try await row in client.jsonLines(route, as: \(type).self)", [["print(row)"]])
        }
        let arguments = element == nil ? "route" : "route, as: \(type).self"
        return .block("for try await event in client.events(\(arguments))", [["print(event.name, event.value)"]])
    }
}
