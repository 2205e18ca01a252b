import LibrettoPlumbing

/// Writes a route's parameters into its request.
public protocol ParameterEncoding: Sendable {
    /// Sets the query or the body, and `Content-Type` with it. Throws rather than leave anything out.
    func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws
}

/// Appends the parameters to the query.
public struct QueryEncoding: ParameterEncoding {
    let style: QueryStyle

    /// A query spelled in `style`.
    public init(style: QueryStyle = QueryStyle()) { self.style = style }

    /// Keeps the query that the address has already.
    public func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws {
        var parts = URLParts(request.url)
        parts.append(query: try style.text(of: parameters))
        guard let url = URL(string: parts.text) else { throw InvalidRequest("The query makes no valid address.") }
        request.url = url
    }
}

/// Sends the parameters as an `application/x-www-form-urlencoded` body.
public struct FormEncoding: ParameterEncoding {
    package static let mediaType: String = "application/x-www-form-urlencoded"
    let style: QueryStyle

    /// A form spelled in `style`.
    public init(style: QueryStyle = QueryStyle()) { self.style = style }

    /// Sets the body and its `Content-Type`.
    public func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws {
        request.body = .text(try style.text(of: parameters))
        request.headers["Content-Type"] = Self.mediaType
    }
}

/// Sends the parameters as a JSON body. A `String` or `Data` is taken to be JSON already, and is checked.
public struct JSONEncoding: ParameterEncoding {
    private let encoder: any BodyEncoder

    /// Sorted keys, and dates as RFC 3339 in UTC. `keys` spells the names of properties.
    public init(keys: ParameterKeyStyle = .unchanged) { encoder = FastJSONEncoder(keyEncodingStrategy: keys.strategy) }

    /// Uses a `FastJSONEncoder` or a `JSONEncoder` that you configured, or an encoder of your own. Do not change it
    /// afterwards.
    public init(encoder: some BodyEncoder) { self.encoder = encoder }

    /// Sets the body and its `Content-Type`. A `RequestBody` or a file is sent unchecked.
    public func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws {
        if parameters.value is RequestBody || (parameters.value as? URL)?.isFileURL == true {
            try RawEncoding().encode(parameters, into: &request)
        } else {
            request.body = .data(try data(of: parameters))
        }
        request.headers["Content-Type"] = "application/json"
    }

    package func data(of parameters: RouteParameters) throws -> Data {
        let value = parameters.value
        guard let text = value as? Data ?? (value as? String).map({ Data($0.utf8) }) else {
            return try encoder.encode(parameters)
        }
        guard (try? JSONDecoder().decode(AnyValue.self, from: text)) != nil else {
            throw InvalidRequest(
                "The body is text that is not JSON. To send it as it is, set the encoding to RawEncoding(contentType:)."
            )
        }
        return text
    }

    private struct AnyValue: Decodable {
        init(from decoder: any Decoder) {}
    }
}

/// Sends `Data`, a `String`, a `RequestBody` or the file at a `URL` unchanged.
public struct RawEncoding: ParameterEncoding {
    private let contentType: String

    /// An encoding that labels the body `contentType`.
    public init(contentType: String = "application/octet-stream") { self.contentType = contentType }

    /// Sets the body and its `Content-Type`.
    public func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws {
        switch parameters.value {
        case let body as RequestBody: request.body = body
        case let data as Data: request.body = .data(data)
        case let text as String: request.body = .text(text)
        case let file as URL: request.body = try .file(file)
        case let other:
            let name = other.map { "\(type(of: $0))" } ?? "nil"
            throw InvalidRequest("The raw encoding takes Data, a String, a RequestBody or a file URL, not \(name).")
        }
        request.headers["Content-Type"] = contentType
    }
}

extension ParameterEncoding where Self == QueryEncoding {
    /// The query, in the default style.
    public static var query: Self { Self() }
}

extension ParameterEncoding where Self == FormEncoding {
    /// A form body, in the default style.
    public static var form: Self { Self() }
}

extension ParameterEncoding where Self == JSONEncoding {
    /// A JSON body, from the default encoder.
    public static var json: Self { Self() }
}

extension ParameterEncoding where Self == RawEncoding {
    /// The bytes as they are, labelled `contentType`.
    public static func raw(_ contentType: String) -> Self { Self(contentType: contentType) }
}
