/// A request as it came off the wire.
struct Request {
    typealias Pair = (name: String, value: String)

    let method: String
    let target: String
    /// The decoded segments of the path.
    let segments: [String]
    let query: [Pair]
    /// Names are in lower case.
    let headers: [Pair]
    let keepsAlive: Bool
    var body: [UInt8] = []

    init(head: [UInt8]) throws(Reply) {
        let lines = head.drop { $0 == 0x0D || $0 == 0x0A }.parts(separatedBy: "\r\n")
        let words = lines[0].parts(separatedBy: " ")
        guard words.count == 3, words[1].first == UInt8(ascii: "/"), words[2].starts(with: "HTTP/1.".utf8),
            lines[0].allSatisfy({ $0 >= 0x20 })
        else { throw .malformed("first line") }
        method = words[0].text
        target = words[1].text
        let path = words[1].prefix { $0 != UInt8(ascii: "?") }
        segments = path.split(separator: UInt8(ascii: "/")).map(Self.unescaped)
        query = Self.pairs(in: words[1].dropFirst(path.count + 1))
        headers = try Self.fields(in: lines.dropFirst())
        keepsAlive =
            words[2].last != UInt8(ascii: "0")
            && !headers.contains { $0.name == "connection" && $0.value.lowercased() == "close" }
    }

    subscript(header name: String) -> String? { headers.first { $0.name == name }?.value }

    static func fields(in lines: some Sequence<ArraySlice<UInt8>>) throws(Reply) -> [Pair] {
        var fields: [Pair] = []
        for line in lines {
            guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { throw .malformed("header") }
            var value = line[(colon + 1)...].drop { $0 <= 0x20 }
            while let last = value.last, last <= 0x20 { value.removeLast() }
            fields.append((line[..<colon].text.lowercased(), value.text))
        }
        return fields
    }

    /// Reads a query or a form.
    static func pairs(in bytes: ArraySlice<UInt8>) -> [Pair] {
        bytes.map { $0 == UInt8(ascii: "+") ? 0x20 : $0 }.split(separator: UInt8(ascii: "&")).map { pair in
            let name = pair.prefix { $0 != UInt8(ascii: "=") }
            return (unescaped(name), unescaped(pair.dropFirst(name.count + 1)))
        }
    }

    private static func unescaped(_ bytes: ArraySlice<UInt8>) -> String {
        var (result, rest) = (ArraySlice<UInt8>(), bytes)
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%"), rest.count >= 2, let code = UInt8(rest.prefix(2).text, radix: 16) {
                result.append(code)
                rest = rest.dropFirst(2)
            } else {
                result.append(byte)
            }
        }
        return result.text
    }

    static func escaped(_ text: String) -> String {
        text.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = byte < 0x80 && (character.isLetter || character.isNumber || "-._~".contains(character))
            return isPlain ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }
}
