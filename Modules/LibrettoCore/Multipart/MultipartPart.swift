import LibrettoPlumbing

/// One field or file of a `multipart/form-data` body.
public struct MultipartPart: Sendable {
    enum Content: Sendable {
        case data(Data)
        case file(URL)
    }

    /// The name of the form field.
    public let name: String
    /// The file name that the server sees.
    public let filename: String?
    /// The media type, as given or as the file name suggests.
    public let contentType: String?
    let content: Content

    /// A text field.
    public init(name: String, value: String) { self.init(name: name, data: Data(value.utf8)) }

    /// Bytes in memory. Most servers take a part for a file only when it has a `filename`.
    public init(name: String, data: Data, filename: String? = nil, contentType: String? = nil) {
        self.name = name
        self.filename = filename
        self.contentType = contentType ?? filename.map(Self.contentType)
        content = .data(data)
    }

    /// A file that is read from disk as it is sent. Its name and type default to what its path suggests.
    public init(name: String, file: URL, filename: String? = nil, contentType: String? = nil) {
        let filename = filename ?? file.lastPathComponent
        self.name = name
        self.filename = filename
        self.contentType = contentType ?? Self.contentType(of: filename)
        content = .file(file)
    }

    private static func contentType(of filename: String) -> String {
        switch filename.pieces(between: ".").dropFirst().last?.lowercased() ?? "" {
        case "jpg", "jpeg": "image/jpeg"
        case let type where ["png", "gif", "webp", "heic", "avif", "tiff"].contains(type): "image/\(type)"
        case let type where ["json", "pdf", "xml", "zip", "yaml"].contains(type): "application/\(type)"
        case let type where ["csv", "html", "css"].contains(type): "text/\(type)"
        case "txt": "text/plain"
        case "mp4": "video/mp4"
        case "mp3": "audio/mpeg"
        default: "application/octet-stream"
        }
    }
}
