/// One part of a multipart body.
public struct MultipartField: Equatable, Sendable {
    /// The name of the form field.
    public let name: String
    /// The text, or the path of the file.
    public let text: String
    /// Whether the part is the file at the path `text`.
    public let isFile: Bool
    /// The part's media type, where the description or the value decides it.
    public var contentType: String?
    /// The name that the server sees for a file, if it is not the file's own.
    public var filename: String?

    /// The part as it is sent.
    public var part: MultipartPart {
        isFile
            ? MultipartPart(name: name, file: URL(filePath: text), filename: filename, contentType: contentType)
            : MultipartPart(name: name, data: Data(text.utf8), contentType: contentType)
    }
}

extension MultipartField {
    /// A part whose type is left to the encoder.
    public init(name: String, text: String, isFile: Bool) {
        self.init(name: name, text: text, isFile: isFile, contentType: nil)
    }

    /// Makes `fields` the body of `request`.
    public static func attach(_ fields: [MultipartField], to request: inout NetworkRequest) throws {
        try Payload.multipart(fields).attach(to: &request)
    }
}

/// A body that is checked and ready.
enum Payload {
    case bytes(Data, mediaType: String)
    case file(URL, mediaType: String)
    case multipart([MultipartField])

    func attach(to request: inout NetworkRequest) throws {
        switch self {
        case .bytes(let data, let mediaType):
            request.body = .data(data)
            if request.headers["Content-Type"] == nil { request.headers["Content-Type"] = mediaType }
        case .file(let url, let mediaType):
            request.body = try .file(url)
            if request.headers["Content-Type"] == nil { request.headers["Content-Type"] = mediaType }
        case .multipart(let fields):
            let route = BasicRequest(method: .post, url: request.url, parameters: fields.map(\.part))
            let encoded = try NetworkClient(transport: UnconnectedTransport()).request(for: route)
            request.body = encoded.body
            request.headers["Content-Type"] = encoded.headers["Content-Type"]
        }
    }
}
