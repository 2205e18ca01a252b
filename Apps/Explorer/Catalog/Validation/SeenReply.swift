import LibrettoPlumbing

/// What a description has a say in: a reply's status, its type and its body, or some of the records of a stream.
public struct SeenReply: Sendable {
    /// The operation that it answers, or why there is none to hold it to.
    enum Subject: Sendable {
        case operation(id: String)
        case unknown(reason: String)
    }

    let subject: Subject
    let status: Int
    let mediaType: String?
    /// Whether a reply of this status, to this method, has no body whatever is described.
    let isBodiless: Bool
    private(set) var body: Data
    private(set) var stream: (format: StreamFormat, records: [StreamRecord])?

    /// - Parameter endpoint: With `nil`, the operation is found by the request's method and path.
    public init(
        _ response: NetworkResponse, to request: NetworkRequest, of endpoint: Endpoint?, in catalog: Catalog,
        baseURL: URL?
    ) {
        var asked = request
        asked.url = response.url ?? request.url
        if asked.url.path != request.url.path {
            // The next page of a list is often at another address of the same operation.
            let found = request.method == .get ? catalog.endpoint(for: asked, baseURL: baseURL) : nil
            subject = Self.subject(found, or: "it came from another path than the call's, which is not described")
        } else {
            let found = endpoint ?? catalog.endpoint(for: request, baseURL: baseURL)
            let reason = "no one operation has this method and path, given that a slash in a parameter is written %2F"
            subject = Self.subject(found, or: reason)
        }
        status = response.status
        mediaType = response.headers.mediaType.flatMap { $0.isEmpty ? nil : $0 }
        isBodiless = request.method == .head || [204, 205, 304].contains(response.status)
        body = response.body
        guard let format = StreamFormat(mediaType: mediaType) else { return }
        var parser = StreamParser(format, limit: .max)
        parser.append(body)
        parser.finish()
        var records: [StreamRecord] = []
        while let record = try? parser.next() { records.append(record) }
        hold(records, of: format)
    }

    /// The same head, with these events or lines as its body.
    public func with(_ records: [StreamRecord], of format: StreamFormat) -> SeenReply {
        var reply = self
        reply.hold(records, of: format)
        return reply
    }

    private mutating func hold(_ records: [StreamRecord], of format: StreamFormat) {
        body = Data()
        stream = (format, records.filter { format != .events || !$0.isDoneMark })
    }

    /// Whether its body is events or lines.
    public var isOfStream: Bool { stream != nil }

    /// The bytes that it holds.
    public var size: Int { stream?.records.reduce(0) { $0 + $1.data.count } ?? body.count }

    /// The body, or the data of each record. One that is not JSON is missing.
    var values: [JSON] {
        (stream?.records.map(\.data) ?? [body]).map { (try? JSON(parsing: $0, maxDepth: .max)) ?? .missing }
    }

    /// Whether the schema is one that a body of this type can be checked against, or asks for nothing.
    func canBeHeld(to schema: Schema) -> Bool {
        let isJSON = stream != nil || BodySyntax(mediaType: mediaType ?? "") == .json
        return isJSON || schema.isFile || schema.kind == .string || schema.roots.allSatisfy { $0.json.count == 0 }
    }

    private static func subject(_ endpoint: Endpoint?, or reason: String) -> Subject {
        endpoint.map { .operation(id: $0.id) } ?? .unknown(reason: reason)
    }
}
