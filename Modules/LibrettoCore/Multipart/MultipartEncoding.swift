import LibrettoPlumbing

/// Writes parts as `multipart/form-data` (RFC 7578). Files are referred to, never copied.
struct MultipartEncoding: ParameterEncoding {
    static let mediaType: String = "multipart/form-data"

    let style: QueryStyle
    /// What follows the parameters.
    var parts: [MultipartPart] = []

    /// A cast would not do: it takes an empty array of any type for one of parts.
    static func parts(in value: Any?) -> [MultipartPart]? {
        guard let value, type(of: value) == [MultipartPart].self else { return nil }
        return value as? [MultipartPart]
    }

    func encode(_ parameters: RouteParameters, into request: inout NetworkRequest) throws {
        let fields = try Self.parts(in: parameters.value) ?? style.pairs(of: parameters).map(MultipartPart.init)
        try write(fields + parts, into: &request)
    }

    private func write(_ parts: [MultipartPart], into request: inout NetworkRequest) throws {
        let boundary = "libretto-" + UUID().uuidString
        var segments: [RequestBody.Segment] = []
        var pending = Data()
        for part in parts {
            pending.append(contentsOf: try "--\(boundary)\r\n\(head(of: part))\r\n".utf8)
            switch part.content {
            case .data(let data): pending.append(data)
            case .file(let url):
                segments += try [.data(pending)] + RequestBody.file(url).segments
                pending = Data()
            }
            pending.append(contentsOf: "\r\n".utf8)
        }
        pending.append(contentsOf: "--\(boundary)--\r\n".utf8)
        request.body = RequestBody(segments: segments + [.data(pending)])
        request.headers["Content-Type"] = "\(Self.mediaType); boundary=\(boundary)"
    }

    private func head(of part: MultipartPart) throws -> String {
        var head = "Content-Disposition: form-data; name=\(quoted(part.name))"
        if let filename = part.filename { head += "; filename=\(quoted(filename))" }
        guard let type = part.contentType else { return head + "\r\n" }
        guard !type.utf8.contains(where: { $0 < 0x20 }) else {
            throw InvalidRequest("The content type of the part \(quoted(part.name)) has a line break.")
        }
        return head + "\r\nContent-Type: \(type)\r\n"
    }

    /// Escapes as browsers do. A backslash is doubled too, since servers read it as the start of a quoted pair.
    private func quoted(_ text: String) -> String {
        let escapes = [("\\", "\\\\"), ("\"", "%22"), ("\r", "%0D"), ("\n", "%0A"), ("\0", "%00")]
        return "\"" + escapes.reduce(text) { $0.replacingScalars($1.0, with: $1.1) } + "\""
    }
}
