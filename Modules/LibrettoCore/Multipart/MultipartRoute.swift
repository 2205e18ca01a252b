/// A route that uploads `multipart/form-data`. Its `parameters`, if it has any, go first as text fields.
///
/// The method is POST unless the route declares `method`.
public protocol MultipartRoute: PostRoute {
    /// The files and fields, in order.
    var parts: [MultipartPart] { get throws }
}

/// A route that uploads one image, already encoded.
public protocol ImageUploadRoute: MultipartRoute {
    /// The encoded bytes.
    var image: Data { get }
    /// What the bytes are encoded as.
    var format: ImageFormat { get }
    /// The name of the form field. The default is `image`.
    var fieldName: String { get }
    /// The name that the server sees. The default is `image` with the format's extension.
    var filename: String { get }
}

extension ImageUploadRoute {
    public var fieldName: String { "image" }
    public var filename: String { "image.\(format.fileExtension)" }

    public var parts: [MultipartPart] {
        [MultipartPart(name: fieldName, data: image, filename: filename, contentType: format.contentType)]
    }
}

/// The file format of an image.
public struct ImageFormat: Hashable, Sendable {
    /// The media type, such as `image/png`.
    public let contentType: String
    /// The usual extension, without its dot.
    public let fileExtension: String

    public init(contentType: String, fileExtension: String) {
        self.contentType = contentType
        self.fileExtension = fileExtension
    }

    /// `image/jpeg`
    public static let jpeg = ImageFormat(contentType: "image/jpeg", fileExtension: "jpg")
    /// `image/png`
    public static let png = ImageFormat(contentType: "image/png", fileExtension: "png")
    /// `image/gif`
    public static let gif = ImageFormat(contentType: "image/gif", fileExtension: "gif")
    /// `image/heic`
    public static let heic = ImageFormat(contentType: "image/heic", fileExtension: "heic")
    /// `image/webp`
    public static let webp = ImageFormat(contentType: "image/webp", fileExtension: "webp")
}
