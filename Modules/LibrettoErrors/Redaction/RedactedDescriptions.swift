import LibrettoCore
import LibrettoPlumbing

// Printing or dumping any of these values is safe: without the conformances, reflection would show their secrets.

extension NetworkRequest: CustomStringConvertible, CustomReflectable {
    /// The method and the address, with secrets redacted.
    public var description: String { "\(method) \(Redactor(request: self).url(url))" }

    /// The headers and the body, with secrets redacted.
    public var customMirror: Mirror {
        let redactor = Redactor(request: self)
        let text = body.map { body in body.data.map { redactor.body($0, headers: headers) } ?? body.description }
        return Mirror(
            self, children: ["headers": redactor.headers(headers), "body": text ?? ""], displayStyle: .struct)
    }
}

extension NetworkResponse: CustomStringConvertible, CustomReflectable {
    /// The status, the size and the request.
    public var description: String {
        "\(status), \(stream == nil ? "\(body.count) bytes" : "streamed")" + (request.map { ", for \($0)" } ?? "")
    }

    /// The headers, with secrets redacted.
    public var customMirror: Mirror {
        Mirror(self, children: ["headers": Redactor(response: self).headers(headers)], displayStyle: .struct)
    }
}

extension HTTPHeaders: CustomStringConvertible, CustomReflectable {
    /// The fields, with only harmless values shown.
    public var description: String {
        "[" + Redactor().headers(self).map { "\($0.name): \($0.value)" }.joined(separator: ", ") + "]"
    }

    /// Empty, since `description` has all that is safe to show.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension RequestBody: CustomStringConvertible, CustomReflectable {
    /// The size alone.
    public var description: String { length.map { "(\($0) bytes)" } ?? "(streamed)" }
    /// Empty, since the content may be secret.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension BasicRequest: CustomStringConvertible, CustomReflectable {
    /// The method and the address, without secrets.
    public var description: String {
        "\(method) \(baseURL.map(outline) ?? "")\(URLParts(path.description).path)"
    }

    /// The headers, with secrets redacted.
    public var customMirror: Mirror { Mirror(self, children: ["headers": headers], displayStyle: .struct) }
}

extension RequestContext: CustomReflectable {
    /// The limits and the trace. The route is left out, since it may hold secrets.
    public var customMirror: Mirror {
        Mirror(self, children: ["limits": limits, "trace": trace], displayStyle: .struct)
    }
}

extension CallTrace: CustomStringConvertible {
    /// One line for each event.
    public var description: String { events.map(\.description).joined(separator: "\n") }
}

extension CallTrace.Event: CustomStringConvertible, CustomReflectable {
    /// Such as `0.012 s attempt 200 https://example.com/items?page=2`.
    public var description: String {
        [time.secondsText, kind.rawValue, status.map(String.init), url.map(outline), Redactor().text(note)]
            .compactMap { $0 }.filter { !$0.isEmpty }.joined(separator: " ")
    }

    /// Empty, since `description` has all that is safe to show.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

/// An address seen apart from its request, whose `secretNames` are unknown: only small numbers stay in its query.
private func outline(_ url: URL) -> String {
    var parts = URLParts(Redactor().url(url))
    parts.queryPieces = parts.queryPieces.map { piece in
        let (name, value) = piece.cut(at: "=")
        return value.map { $0.count < 6 && Int($0) != nil ? piece : name + "=" + Redactor.mask } ?? piece
    }
    return parts.text
}
