/// What to send as a body, or as a file in a multipart body.
///
/// `filename` and `contentType` are for a part. A whole body has the type that the description gives it.
public enum UploadContent: Hashable, Sendable {
    /// Bytes. A part without a `filename` gets its field's name, since servers know a file by its having one.
    case data(Data, filename: String? = nil, contentType: String? = nil)
    /// A file, which is read as it is sent.
    case file(URL, filename: String? = nil, contentType: String? = nil)
    /// Text in UTF-8. As a part it is a plain field, unless the description asks for a file.
    case text(String)

    /// It as a whole body.
    public func body() throws -> RequestBody {
        switch self {
        case .data(let data, _, _): .data(data)
        case .file(let url, _, _): try .file(url)
        case .text(let text): .text(text)
        }
    }

    /// It as a part.
    /// - Parameters:
    ///   - described: The type to use if it has none of its own.
    ///   - isFile: Whether text is sent as a file too.
    public func part(name: String, contentType described: String? = nil, isFile: Bool = false) -> MultipartPart {
        switch self {
        case .data(let data, let filename, let type):
            MultipartPart(name: name, data: data, filename: filename ?? name, contentType: type ?? described)
        case .file(let url, let filename, let type):
            MultipartPart(name: name, file: url, filename: filename, contentType: type ?? described)
        case .text(let text):
            MultipartPart(name: name, data: Data(text.utf8), filename: isFile ? name : nil, contentType: described)
        }
    }
}

/// A part of a multipart body whose fields are not described.
public struct UploadPart: Hashable, Sendable {
    /// The field's name.
    public var name: String
    /// What it holds.
    public var content: UploadContent

    /// A part of that name.
    public init(name: String, content: UploadContent) {
        self.name = name
        self.content = content
    }
}
