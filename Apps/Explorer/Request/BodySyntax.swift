/// How a body is written, from the easiest to the hardest.
public enum BodySyntax: Comparable, Sendable {
    case json, form, multipart, other

    /// The syntax of a `Content-Type`.
    public init(mediaType: String) {
        let type = HTTPHeaders(["Content-Type": mediaType]).mediaType ?? ""
        switch type {
        case "application/x-www-form-urlencoded": self = .form
        case "multipart/form-data": self = .multipart
        default: self = type.hasSuffix("/json") || type.hasSuffix("+json") ? .json : .other
        }
    }
}
