import LibrettoPlumbing

/// How the call that a response came from reads bodies.
struct ReadingDefaults: Sendable {
    let parser: any BodyParser
    let keyPath: JSONPath?
}

extension NetworkResponse {
    /// The body as any type that a route's `Output` can be, whatever the status. Throws `NetworkError`.
    ///
    /// `parser` defaults to that of the route or client, and `keyPath` to the route's if the status is 2xx. An empty
    /// body gives `nil` for an optional, an empty `Data` or `String`, and an error for the rest.
    public func decode<Value>(
        _ type: Value.Type = Value.self, at keyPath: JSONPath? = nil, parser: (any BodyParser)? = nil
    ) throws -> Value {
        if Value.self == Void.self { return same(()) }
        if Value.self == NetworkResponse.self, let response = reading(with: parser, at: keyPath) as? Value {
            return response
        }
        let defaults = attachments[ReadingDefaults.self]
        let parser = parser ?? defaults?.parser ?? FastJSONParser()
        if let whole = Value.self as? any ResponseDecodable.Type {
            return try reading(with: parser, at: keyPath ?? defaults?.keyPath).decode(whole: whole)
        }
        if body.isEmpty, let optional = Value.self as? any OptionalValue.Type, let absent = optional.absent as? Value {
            return absent
        }
        let path = keyPath ?? (isSuccess ? defaults?.keyPath : nil) ?? JSONPath(components: [])
        if path.steps.isEmpty {
            if Value.self == Data.self { return same(body) }
            if Value.self == Data?.self { return same(Optional(body)) }
            if Value.self == String.self || Value.self == String?.self, let text = try text() as? Value { return text }
        }
        return try parsing { body in
            if Value.self == Data.self, let data = try JSON(parsing: body).get(at: path, as: JSON.self).data as? Value {
                return data
            }
            if Value.self == Data?.self {
                let part: JSON? = try JSON(parsing: body).get(at: path)
                if let data = part?.data as Any as? Value { return data }
            }
            return try parser.decodeAny(type, from: body, at: path)
        }
    }

    private func decode<Whole: ResponseDecodable, Same>(whole type: Whole.Type) throws -> Same {
        do {
            return same(try Whole(response: self))
        } catch {
            throw NetworkError.wrapping(error, as: .decoding, response: self, trace: trace)
        }
    }

    /// The body as text in `encoding`, whatever charset the reply names. Throws `NetworkError`.
    ///
    /// Without an encoding, it is the same as `decode(String.self)`.
    public func decodeString(encoding: String.Encoding? = nil) throws -> String {
        guard let encoding else { return try text() }
        if let text = String(data: body, encoding: encoding) { return text }
        throw NetworkError(.decoding, "The body is not text in the encoding that was asked for.", response: self)
    }

    /// The body, which must not be empty. Throws `NetworkError`.
    public func nonEmptyBody() throws -> Data {
        guard body.isEmpty else { return body }
        throw NetworkError(.decoding, "The body was empty, where a value was expected.", response: self)
    }

    /// A copy whose `decode` has these defaults.
    package func reading(with parser: (any BodyParser)?, at keyPath: JSONPath?) -> NetworkResponse {
        guard let parser else { return self }
        var response = self
        response.attachments[ReadingDefaults.self] = ReadingDefaults(parser: parser, keyPath: keyPath)
        return response
    }

    /// Runs `parse` on the body as UTF-8, and words its failure.
    package func parsing<Value>(_ parse: (Data) throws -> Value) throws -> Value {
        let body = try nonEmptyBody()
        do {
            return try parse(isPlainUTF8 ? body : (try? Data(text().utf8)) ?? body)
        } catch {
            // If the bytes do not fit the charset that was declared, that is the cause.
            if !isPlainUTF8, headers.charset != nil { _ = try text() }
            guard looksLikeHTML else { throw NetworkError.wrapping(error, as: .decoding, response: self) }
            throw NetworkError(.decoding, "HTML came where JSON was expected.", cause: error, response: self)
        }
    }

    private func text() throws -> String {
        let charset = headers.charset
        if let text = TextEncoding.text(of: body, charset: charset) { return text }
        throw NetworkError(.decoding, "The body cannot be read as \(charset ?? "utf-8") text.", response: self)
    }

    private var isPlainUTF8: Bool {
        if let first = body.first, first >= 0xEF { return false }
        guard let type = headers["Content-Type"], type.utf8.contains(UInt8(ascii: ";")) else { return true }
        return type.hasSuffix("=utf-8") || type.hasSuffix("=UTF-8") || ["utf-8", nil].contains(headers.charset)
    }

    private var looksLikeHTML: Bool {
        let start = String(decoding: body.prefix(512), as: UTF8.self).trimmed.lowercased()
        return start.hasPrefix("<") && (headers.mediaType == "text/html" || start.contains("html"))
    }
}
