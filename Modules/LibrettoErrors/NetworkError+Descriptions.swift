import LibrettoCore

extension NetworkError: LocalizedError {
    /// What happened, in the user's language. It never holds a URL, a header, a body or the server's words.
    public var localizedDescription: String { MessageCatalog.shared.message(for: kind).text }

    /// The same as `localizedDescription`.
    public var errorDescription: String? { localizedDescription }

    /// What the user can try, in the user's language.
    public var recoverySuggestion: String? { MessageCatalog.shared.message(for: kind).suggestion }

    /// `localizedDescription` in a language of your choice, such as `es` or `pt-BR`.
    public func message(language: String) -> String { MessageCatalog.shared[kind, language: language].text }
}

extension NetworkError: CustomStringConvertible, CustomDebugStringConvertible, CustomReflectable {
    /// The kind, method, URL, status and cause, with secrets redacted.
    public var debugDescription: String {
        let call = request.map { " \($0.method) \(redactor.url($0.url))" } ?? ""
        let status = statusCode.map { " -> \($0)" } ?? ""
        return "NetworkError(\(kind))\(call)\(status): \(reason)"
    }

    /// The same as `debugDescription`.
    public var description: String { debugDescription }

    /// What `dump` shows, with secrets redacted.
    public var customMirror: Mirror {
        let children: KeyValuePairs<String, Any> = [
            "kind": kind.rawValue, "reason": reason, "request": request as Any, "response": response as Any,
            "trace": trace,
        ]
        return Mirror(self, children: children, displayStyle: .struct)
    }
}
