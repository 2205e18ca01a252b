import LibrettoCore
import LibrettoDecoding
import LibrettoPlumbing

/// The server's complaint about one field of the request.
public struct FieldError: Hashable, Sendable {
    /// The field's name, dotted when it is nested: `address.city`, `items.0.count`.
    public let field: String
    /// The server's own words.
    public let message: String

    /// A complaint about `field`.
    public init(field: String, message: String) {
        self.field = field
        self.message = message
    }
}

extension NetworkError {
    /// What the server said, with the call's secrets redacted. It may be technical, and in any language.
    public var serverMessage: String? {
        guard let body = errorBody else { return nil }
        let fields = body.fieldErrors.map { "\($0.field): \($0.message)" }
        guard let message = body.message() ?? (fields.isEmpty ? nil : fields.joined(separator: "; ")) else {
            return nil
        }
        // Cut only after redacting: half a secret would no longer be recognized.
        let text = complaintRedactor.text(message).printable.unicodeScalars
        return String(text.prefix(1000)) + (text.dropFirst(1000).isEmpty ? "" : "…")
    }

    /// The server's complaints about single fields.
    public var fieldErrors: [FieldError] {
        // Making the redactor reads the request's body.
        guard let found = errorBody?.fieldErrors, !found.isEmpty else { return [] }
        let redactor = complaintRedactor
        return found.map {
            FieldError(field: redactor.text($0.field).printable, message: redactor.text($0.message).printable)
        }
    }

    var complaintRedactor: Redactor { Redactor(request: request, response: response, isComplaint: true) }

    /// A 2xx body is the data that was asked for, unless it was found to report a failure or says so itself.
    private var errorBody: JSON? {
        guard let response, let body = JSON(errorBodyOf: response) else { return nil }
        guard response.isSuccess, [.decoding, .paging, .file, .other].contains(kind) else { return body }
        let isComplaint =
            body.sentence(under: "error") != nil || !body["error"].members.isEmpty || !body["errors"].elements.isEmpty
        return isComplaint ? body : nil
    }
}
