import LibrettoCore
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
        guard let message = body.message ?? (fields.isEmpty ? nil : fields.joined(separator: "; ")) else { return nil }
        // Cut only after redacting: half a secret would no longer be recognized.
        let text = complaintRedactor.text(message).printable.unicodeScalars
        return String(text.prefix(1000)) + (text.dropFirst(1000).isEmpty ? "" : "…")
    }

    /// The server's complaints about single fields.
    public var fieldErrors: [FieldError] {
        let redactor = complaintRedactor
        return (errorBody?.fieldErrors ?? []).map {
            FieldError(field: redactor.text($0.field).printable, message: redactor.text($0.message).printable)
        }
    }

    private var complaintRedactor: Redactor { Redactor(request: request, response: response, isComplaint: true) }

    /// A 2xx body is the data that was asked for, unless it was found to report a failure or says so itself.
    private var errorBody: ErrorBody? {
        guard let response, let body = ErrorBody(response) else { return nil }
        guard response.isSuccess, [.decoding, .paging, .file, .other].contains(kind) else { return body }
        let isComplaint =
            body.text("error") != nil || !body["error"].members.isEmpty || !body["errors"].elements.isEmpty
        return isComplaint ? body : nil
    }
}

extension ErrorBody {
    fileprivate var message: String? {
        if let own = text ?? text("error_description", "detail", "message", "Message", "msg", "errorMessage", "error") {
            return own
        }
        if let nested = ["error", "detail"].lazy.compactMap({ self[$0].members.isEmpty ? nil : self[$0].message }).first
        {
            return nested
        }
        if let title = text("title") { return title }
        let lists = ["errors", "detail", "non_field_errors", "errorMessages"].flatMap { self[$0].elements }
        let messages = (elements + lists).filter { $0.field == nil }.compactMap(\.message)
        return messages.isEmpty ? nil : messages.joined(separator: "; ")
    }

    fileprivate var fieldErrors: [FieldError] {
        let lists =
            [self["errors"], self["detail"], self["invalid-params"], self["invalid_params"], self["details"]["causes"]]
            + self["error"]["details"].elements.map { $0["fieldViolations"] }
        let listed = ([self["error"]] + lists.flatMap(\.elements)).compactMap { entry -> FieldError? in
            guard let field = entry.field else { return nil }
            let message = entry.text(
                "message", "msg", "defaultMessage", "detail", "description", "title", "reason", "code")
            return FieldError(field: field, message: message ?? "invalid")
        }
        if !listed.isEmpty { return listed }
        if !self["errors"].members.isEmpty { return self["errors"].keyedErrors(under: [], acceptsText: true) }
        let isEnvelope = text("message", "detail", "error", "title") != nil || members["errors"] != nil
        return isEnvelope ? [] : keyedErrors(under: [], acceptsText: false)
    }

    /// The field that one entry of a list is about.
    private var field: String? {
        if let name = text("field", "param", "propertyPath") ?? self["source"].text("parameter", "header") {
            return name
        }
        if self["reason"].text != nil, let name = text("name") { return name }
        var path = self["loc"].elements.compactMap { part -> String? in
            if case .number(let index) = part { String(index) } else { part.text }
        }
        if let pointer = text("pointer") ?? self["source"].text("pointer") {
            path = JSONPath(String(pointer.drop { $0 == "#" })).components
            if path.starts(with: ["data", "attributes"]) { path.removeFirst(2) }
        } else if path.count > 1, ["body", "query", "path", "header", "cookie"].contains(path[0]) {
            path.removeFirst()
        }
        return path.isEmpty ? nil : path.joined(separator: ".")
    }

    /// Messages listed under their fields' names, at any depth.
    private func keyedErrors(under path: [String], acceptsText: Bool) -> [FieldError] {
        let name = path.joined(separator: ".")
        if let text { return acceptsText ? [FieldError(field: name, message: text)] : [] }
        let own = path.isEmpty ? [] : elements.compactMap(\.text).map { FieldError(field: name, message: $0) }
        let indexed = elements.enumerated().filter { $1.text == nil }.map { (key: String($0), value: $1) }
        let named = members.filter { !["non_field_errors", "errorMessages"].contains($0.key) }.sorted {
            $0.key < $1.key
        }
        return own + (indexed + named).flatMap { $1.keyedErrors(under: path + [$0], acceptsText: acceptsText) }
    }
}
