import LibrettoCore
import LibrettoDecoding
import LibrettoPlumbing

extension JSON {
    /// How deep a complaint is looked for, so that a body cannot make the search slow.
    private static let maxComplaintDepth: Int = 8

    /// An error response as a value. A form is an object, and plain text a string.
    init?(errorBodyOf response: NetworkResponse) {
        guard response.body.count <= 1 << 20,
            let text = TextEncoding.text(of: response.body, charset: response.headers.charset)
        else { return nil }
        if let body = try? JSON(parsing: text) {
            self = body
        } else if response.headers.mediaType == FormEncoding.mediaType {
            let fields = text.trimmed.pieces(between: "&").map { $0.cut(at: "=") }
            self.init(members: fields.map { ($0.head, JSON(PercentEncoding.unescape($0.tail ?? ""))) })
        } else if response.headers.mediaType ?? "text/plain" == "text/plain", !text.trimmed.hasPrefix("<") {
            self.init(text.trimmed)
        } else {
            return nil
        }
    }

    /// The text under the first of `keys` that has some.
    func sentence(under keys: String...) -> String? { keys.lazy.compactMap { self[$0].sentence }.first }

    private var sentence: String? { string.flatMap { $0.isEmpty ? nil : $0 } }

    func message(depth: Int = 0) -> String? {
        if let sentence { return sentence }
        guard depth <= Self.maxComplaintDepth else { return nil }
        if let own = sentence(
            under: "error_description", "detail", "message", "Message", "msg", "errorMessage", "error")
        {
            return own
        }
        for inner in [self["error"], self["detail"]] where inner.kind == .object {
            if let nested = inner.message(depth: depth + 1) { return nested }
        }
        if let title = sentence(under: "title") { return title }
        let lists = ["errors", "detail", "non_field_errors", "errorMessages"].flatMap { self[$0].elements }
        let messages = (Array(elements) + lists).filter { $0.field == nil }.compactMap { $0.message(depth: depth + 1) }
        return messages.isEmpty ? nil : messages.joined(separator: "; ")
    }

    var fieldErrors: [FieldError] {
        let lists =
            [self["errors"], self["detail"], self["invalid-params"], self["invalid_params"], self["details"]["causes"]]
            + self["error"]["details"].elements.map { $0["fieldViolations"] }
        let listed = ([self["error"]] + lists.flatMap(\.elements)).compactMap { entry -> FieldError? in
            guard let field = entry.field else { return nil }
            let message = entry.sentence(
                under: "message", "msg", "defaultMessage", "detail", "description", "title", "reason", "code")
            return FieldError(field: field, message: message ?? "invalid")
        }
        if !listed.isEmpty { return listed }
        if !self["errors"].members.isEmpty { return self["errors"].keyedErrors(under: [], acceptsText: true) }
        let isEnvelope = sentence(under: "message", "detail", "error", "title") != nil || self["errors"].exists
        return isEnvelope ? [] : keyedErrors(under: [], acceptsText: false)
    }

    /// The field that one entry of a list is about.
    private var field: String? {
        if let name = sentence(under: "field", "param", "propertyPath")
            ?? self["source"].sentence(under: "parameter", "header")
        {
            return name
        }
        if self["reason"].sentence != nil, let name = sentence(under: "name") { return name }
        var path = self["loc"].elements.compactMap { $0.int.map(String.init) ?? $0.sentence }
        if let pointer = sentence(under: "pointer") ?? self["source"].sentence(under: "pointer") {
            path = JSONPath(String(pointer.drop { $0 == "#" })).components
            if path.starts(with: ["data", "attributes"]) { path.removeFirst(2) }
        } else if path.count > 1, ["body", "query", "path", "header", "cookie"].contains(path[0]) {
            path.removeFirst()
        }
        return path.isEmpty ? nil : path.joined(separator: ".")
    }

    /// Messages listed under their fields' names, which may be nested.
    private func keyedErrors(under path: [String], acceptsText: Bool) -> [FieldError] {
        let name = path.joined(separator: ".")
        if let sentence { return acceptsText ? [FieldError(field: name, message: sentence)] : [] }
        guard path.count <= Self.maxComplaintDepth else { return [] }
        let own = path.isEmpty ? [] : elements.compactMap(\.sentence).map { FieldError(field: name, message: $0) }
        let indexed = elements.enumerated().filter { $1.sentence == nil }.map { (key: String($0), value: $1) }
        let named = members.filter { !["non_field_errors", "errorMessages"].contains($0.key) }.sorted {
            $0.key < $1.key
        }
        return own + (indexed + named).flatMap { $1.keyedErrors(under: path + [$0], acceptsText: acceptsText) }
    }
}
