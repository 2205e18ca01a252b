/// One part of a multipart body.
public struct MultipartField: Equatable, Sendable {
    /// The name of the form field.
    public let name: String
    /// The text, or the path of the file.
    public let text: String
    /// Whether the part is the file at the path `text`.
    public let isFile: Bool
    /// The part's media type, where the description or the value decides it.
    public let contentType: String?
}

/// A body that is checked and ready.
enum Payload {
    case bytes(Data, mediaType: String)
    case multipart([MultipartField])

    func attach(to request: inout NetworkRequest) throws {
        switch self {
        case .bytes(let data, let mediaType):
            request.body = .data(data)
            if request.headers["Content-Type"] == nil { request.headers["Content-Type"] = mediaType }
        case .multipart(let fields):
            let parts = fields.map {
                $0.isFile
                    ? MultipartPart(name: $0.name, file: URL(filePath: $0.text), contentType: $0.contentType)
                    : MultipartPart(name: $0.name, data: Data($0.text.utf8), contentType: $0.contentType)
            }
            let route = BasicRequest(method: .post, url: request.url, parameters: parts)
            let encoded = try NetworkClient(transport: Unconnected()).request(for: route)
            request.body = encoded.body
            request.headers["Content-Type"] = encoded.headers["Content-Type"]
        }
    }

    /// Lets a client encode a body that it never sends.
    private struct Unconnected: Transport {
        func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
            throw NetworkError(.offline)
        }
    }
}
