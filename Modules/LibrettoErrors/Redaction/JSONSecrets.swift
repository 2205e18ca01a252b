import LibrettoCore

/// Finds the values of secret keys in JSON. It only scans, so it also works on text that is cut short or malformed,
/// and on `name: "value"` and `name="value"`, as Swift and many logs print them.
struct JSONSecrets {
    private let bytes: [UInt8]

    /// The text with each secret value replaced, and the strings and numbers that were taken out.
    static func redact(_ text: String, isSecret: (String) -> Bool) -> (text: String, secrets: [String]) {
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
            // JSON inside a string. Each level doubles its backslashes, so this cannot go deep.
            let inner = scan.hasEscapedQuote(token) ? scan.unquoted(token).map { redact($0, isSecret: isSecret) } : nil
            if let inner, !inner.secrets.isEmpty, let quoted = try? JSONEncoder().encode(inner.text) {
                result += quoted
                secrets += inner.secrets
            } else {
                result += scan.bytes[token]
            }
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

    private func hasEscapedQuote(_ token: Range<Int>) -> Bool {
        token.count > 8 && bytes[token].dropFirst().dropLast().contains(UInt8(ascii: "\""))
    }

    private func unquoted(_ token: Range<Int>) -> String? {
        try? JSONDecoder().decode(String.self, from: Data(bytes[token]))
    }

    private func skipSpace(from index: Int) -> Int { bytes[index...].firstIndex { $0 > 0x20 } ?? bytes.count }

    private func isPunctuation(_ byte: UInt8) -> Bool { byte <= 0x20 || "{}[],:".utf8.contains(byte) }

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
        let raw = bytes[token]
        if raw.contains(0x5C), let text = unquoted(token) { return text }
        return String(decoding: raw.filter { $0 != UInt8(ascii: "\"") }, as: UTF8.self)
    }
}
