import LibrettoCore

// Printing or dumping any of these values is safe: without the conformances, reflection would show their secrets.

extension NetworkRequest: CustomStringConvertible, CustomReflectable {
    public var description: String { "\(method) \(Redactor(request: self).url(url))" }

    public var customMirror: Mirror {
        let redactor = Redactor(request: self)
        let text = body.map { body in body.data.map { redactor.body($0, headers: headers) } ?? body.description }
        return Mirror(
            self, children: ["headers": redactor.headers(headers), "body": text ?? ""], displayStyle: .struct)
    }
}

extension NetworkResponse: CustomStringConvertible, CustomReflectable {
    public var description: String {
        "\(status), \(stream == nil ? "\(body.count) bytes" : "streamed")" + (request.map { ", for \($0)" } ?? "")
    }

    public var customMirror: Mirror {
        Mirror(self, children: ["headers": Redactor(response: self).headers(headers)], displayStyle: .struct)
    }
}

extension HTTPHeaders: CustomStringConvertible, CustomReflectable {
    public var description: String {
        "[" + Redactor().headers(self).map { "\($0.name): \($0.value)" }.joined(separator: ", ") + "]"
    }

    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension RequestBody: CustomStringConvertible, CustomReflectable {
    public var description: String { length.map { "(\($0) bytes)" } ?? "(streamed)" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension BasicRequest: CustomStringConvertible, CustomReflectable {
    public var description: String {
        "\(method) \(baseURL.map(outline) ?? "")\(URLParts(path.description).path)"
    }

    public var customMirror: Mirror { Mirror(self, children: ["headers": headers], displayStyle: .struct) }
}

extension RequestContext: CustomReflectable {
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
