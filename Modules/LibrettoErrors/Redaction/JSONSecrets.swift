import LibrettoCore

/// Finds the values of secret keys in JSON. It only scans, so it also works on text that is cut short or malformed,
/// and on `name: "value"` and `name="value"`, as Swift and many logs print them.
struct JSONSecrets {
    private let bytes: [UInt8]

    /// The text with each secret value replaced, and the strings and numbers that were taken out.
    /// `scrub` sees the content of each string that has escapes, where a search of the text itself would miss.
    static func redact(_ text: String, depth: Int = 0, isSecret: (String) -> Bool, scrub: (String) -> String = { $0 })
        -> (text: String, secrets: [String])
    {
        let scan = JSONSecrets(bytes: Array(text.utf8))
        var result: [UInt8] = []
        var secrets: [String] = []
        var index = 0
        while index < scan.bytes.count {
            let end = scan.endOfToken(at: index)
            let token = index..<end
            if let (name, start) = scan.member(at: token), isSecret(name) {
                result += scan.bytes[index..<start] + "\"\(Redactor.mask)\"".utf8
                index = scan.endOfValue(at: start, collecting: &secrets)
                continue
            }
            index = end
            guard let content = scan.unescaped(token) else {
                result += scan.bytes[token]
                continue
            }
            // It may be JSON in its turn.
            let inner = depth < 4 ? redact(content, depth: depth + 1, isSecret: isSecret, scrub: scrub) : nil
            let clean = scrub(inner?.text ?? content)
            let changed = clean == content ? nil : try? FastJSONEncoder().encode(clean)
            result += changed ?? Data(scan.bytes[token])
            secrets += inner?.secrets ?? []
        }
        return (String(decoding: result, as: UTF8.self), secrets)
    }

    /// If the token names a value: the name, and where the value starts.
    private func member(at token: Range<Int>) -> (name: String, start: Int)? {
        guard !isPunctuation(bytes[token.lowerBound]) else { return nil }
        let isQuoted = bytes[token.lowerBound] == UInt8(ascii: "\"")
        var start = token.upperBound
        if isQuoted || bytes[start - 1] != UInt8(ascii: "=") {
            let colon = skipSpace(from: start)
            guard bytes[colon...].first == UInt8(ascii: ":") else { return nil }
            start = skipSpace(from: colon + 1)
        }
        if isQuoted { return (text(of: token), start) }
        if bytes[start...].starts(with: "Optional(".utf8) { start += 9 }
        guard bytes[start...].first == UInt8(ascii: "\"") else { return nil }
        let name = bytes[token].split { "(=&?".utf8.contains($0) }.last ?? []
        return (String(decoding: name, as: UTF8.self), start)
    }

    /// The content of a string, if it has escapes.
    private func unescaped(_ token: Range<Int>) -> String? {
        guard bytes[token.lowerBound] == UInt8(ascii: "\""), bytes[token].contains(0x5C) else { return nil }
        return try? JSONDecoder().decode(String.self, from: Data(bytes[token]))
    }

    private func skipSpace(from index: Int) -> Int { bytes[index...].firstIndex { $0 > 0x20 } ?? bytes.count }

    private func isPunctuation(_ byte: UInt8) -> Bool {
        // Space and below, a comma, a colon, and either brace or bracket.
        byte <= 0x20 || byte == 0x2C || byte == 0x3A || byte | 0x20 == 0x7B || byte | 0x20 == 0x7D
    }

    private func endOfToken(at start: Int) -> Int {
        if isPunctuation(bytes[start]) { return start + 1 }
        guard bytes[start] == UInt8(ascii: "\"") else {
            return bytes[start...].firstIndex { isPunctuation($0) || $0 == UInt8(ascii: "\"") } ?? bytes.count
        }
        var index = start + 1
        while index < bytes.count, bytes[index] != UInt8(ascii: "\"") { index += bytes[index] == 0x5C ? 2 : 1 }
        return min(index + 1, bytes.count)
    }

    private func endOfValue(at start: Int, collecting secrets: inout [String]) -> Int {
        var index = start
        var depth = 0
        while index < bytes.count {
            let end = endOfToken(at: index)
            switch bytes[index] {
            case UInt8(ascii: "{"), UInt8(ascii: "["): depth += 1
            case UInt8(ascii: "}"), UInt8(ascii: "]"): depth -= 1
            case let byte where isPunctuation(byte): break
            default:
                if bytes[skipSpace(from: end)...].first != UInt8(ascii: ":") { secrets.append(text(of: index..<end)) }
            }
            index = end
            if depth <= 0 { break }
        }
        return index
    }

    private func text(of token: Range<Int>) -> String {
        unescaped(token) ?? String(decoding: bytes[token].filter { $0 != UInt8(ascii: "\"") }, as: UTF8.self)
    }
}
