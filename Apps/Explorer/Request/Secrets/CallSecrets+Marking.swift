import LibrettoPlumbing

// The renderer marks what came from a variable. These mark what the user typed out.
extension CallSecrets {
    /// The request with every secret marked, and with any Basic login apart. It is what the screen and exports print.
    public func marking(_ rendered: RenderedRequest) -> RenderedRequest {
        var request = rendered
        takeLogin(from: &request)
        request.address = marking(address: request.address)
        request.headers = request.headers.map { ($0.name, marking($0.value, ofHeader: $0.name.text)) }
        switch request.body {
        case .bytes(let content) where JSONTokens.opensContainer(content.data) && content.isText:
            request.body = .bytes(marking(json: content))
        case .bytes(let content) where BodySyntax(mediaType: request.mediaType ?? "") == .form && content.isText:
            request.body = .bytes(marking(items: content))
        case .bytes(let content) where request.mediaType == "text/plain" && content.isText:
            request.body = .bytes(marking(text: content))
        case .parts(var parts):
            for index in parts.indices where !parts[index].isFile {
                parts[index].content = marking(parts[index].content, named: parts[index].name.text, in: .query)
            }
            request.body = .parts(parts)
        default: break
        }
        return request.mapped(knowing(request.secrets).markingCopies)
    }

    /// A message of a WebSocket, with every secret marked.
    public func marking(message: SpannedText) -> SpannedText {
        // A frame of STOMP ends in a NUL.
        let marked = String(validUTF8: message.data) == nil ? message : marking(text: message)
        return knowing(marked.secrets).markingCopies(in: marked)
    }

    /// An address with its password, and the secrets of its path and its query.
    public func marking(address: SpannedText) -> SpannedText {
        let (location, query) = address.cut(at: "?")
        let login = SecretRule.secrets(inAddress: location.text).filter { location.marks(touching: $0.range).isEmpty }
        let marked = location.replacing(
            login.map { ($0.range, location[$0.range].hiding(as: $0.name, unescape: \.unescaped)) })
        let segments = marked.pieces(between: "/").map { segment in
            let isKey = !segment.hasSecrets && SecretRule.isSecret(segment.text.unescaped, named: "", in: .content)
            return isKey ? segment.hiding(as: "token", unescape: \.unescaped) : segment
        }
        return markingCopies(in: segments.joined(separator: "/")) + (query.map { "?" + marking(items: $0) } ?? "")
    }

    /// JSON text with its secret strings and numbers.
    public func marking(json: SpannedText) -> SpannedText {
        let found = values(inJSON: json.text).compactMap { token, name -> (Range<Int>, SpannedText)? in
            let written = json[token.contentRange]
            let marked = marking(written, named: name, in: .content, unescape: \.unescapedFromJSON)
            return marked.marks.count > written.marks.count ? (token.contentRange, marked) : nil
        }
        return json.replacing(found)
    }

    /// `user:password`, or a key that is sent as the user.
    public func marking(login: SpannedText) -> SpannedText {
        if login.wholeSecret?.environmentVariable != nil { return login }
        let (user, password) = login.text.cut(at: ":")
        let parts = [(user, "username"), (password ?? "", "password")]
        return parts.map { SpannedText($0, secret: secret($0, named: $1)) }.joined(separator: ":")
    }

    /// Text of no known syntax. It may be JSON after a few characters, or have lines like headers, or words like `a=b`.
    private func marking(text: SpannedText) -> SpannedText {
        if let start = text.data.prefix(200).firstIndex(where: "{[".utf8.contains),
            start == 0 || text[start...].json != nil
        {
            return marking(words: text[..<start]) + marking(json: text[start...])
        }
        return text.pieces(between: "\n").map { line in
            guard case (let name, let value?) = line.cut(at: ":"), !value.trimmed.isEmpty, !value.text.hasPrefix("//"),
                name.data.allSatisfy({ Template.isNameByte($0) || $0 == UInt8(ascii: "-") })
            else { return marking(words: line) }
            let start = value.data.firstIndex { $0 != UInt8(ascii: " ") } ?? 0
            return name + ":" + value[..<start] + marking(value[start...], ofHeader: name.text)
        }.joined(separator: "\n")
    }

    private func marking(words: SpannedText) -> SpannedText {
        let pieces = words.pieces(between: " ")
        return zip([""] + pieces, pieces).map { previous, word in
            let name = previous.text == "Bearer" ? "token" : ""
            let isPair = name.isEmpty && word.cut(at: "=").tail?.data.first.map { $0 != UInt8(ascii: "=") } == true
            return isPair ? marking(items: word) : marking(word, named: name, in: .content)
        }.joined(separator: " ")
    }

    private func marking(items: SpannedText) -> SpannedText {
        items.pieces(between: "&").map { item in
            guard case (let name, let value?) = item.cut(at: "=") else { return item }
            let marked = marking(value, named: name.text.unescapedAsQuery, in: .query, unescape: \.unescapedAsQuery)
            return name + "=" + marked
        }.joined(separator: "&")
    }

    private func marking(_ value: SpannedText, ofHeader name: String) -> SpannedText {
        if name.equalsIgnoringASCIICase("Cookie") {
            return value.pieces(between: ";").map { cookie in
                guard case (let name, let content?) = cookie.cut(at: "=") else { return cookie.hiding(as: "cookie") }
                return name + "=" + content.hiding(as: name.masked)
            }.joined(separator: ";")
        }
        guard name.equalsIgnoringASCIICase("Authorization"), !value.hasSecrets,
            case .token(let prefix) = Authorization(written: value.text)
        else { return marking(value, named: name, in: .header) }
        return SpannedText(prefix) + value[prefix.utf8.count...].hiding(as: "token")
    }

    private func marking(
        _ value: SpannedText, named name: String, in place: SecretRule.Place, unescape: (String) -> String = { $0 }
    ) -> SpannedText {
        // Beside a variable, as in `Bearer ${TOKEN}`, the name is explained, and only the text's look can tell.
        let judged = value.hasSecrets ? "" : name
        let isHidden = value.spans.contains {
            $0.secret == nil && isSecret(unescape($0.text), named: judged, in: place)
        }
        return isHidden ? value.hiding(as: masking(name), unescape: unescape) : value
    }

    /// The secrets that are known by their values, where nothing else gives them away.
    private func markingCopies(in text: SpannedText) -> SpannedText {
        let found = copies(in: Array(text.data)).filter { text.marks(touching: $0.range).isEmpty }
        return text.replacing(found.map { ($0.range, SpannedText(text[$0.range].text, secret: $0.secret)) })
    }

    private func takeLogin(from request: inout RenderedRequest) {
        let (scheme, rest) = request.address.cut(at: "://")
        let authority = rest?.cut(at: "/").head.cut(at: "?").head.pieces(between: "@") ?? []
        if let rest, authority.count > 1 {
            let written = authority.dropLast().joined(separator: "@")
            request.address = scheme + "://" + rest[(written.data.count + 1)...]
            if request["Authorization"] == nil { request.login = request.login ?? written.escaped(by: \.unescaped) }
        }
        if let header = request["Authorization"], !header.hasSecrets,
            case .basic(let login) = Authorization(written: header.text)
        {
            request.login = SpannedText(login)
            request["Authorization"] = nil
        }
        request.login = request.login.map(marking(login:))
    }
}
