import LibrettoPlumbing

/// A request as it came off the wire.
struct DemoRequest {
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

    init(head: [UInt8]) throws(DemoResponse) {
        let lines = head.drop { "\r\n".utf8.contains($0) }.parts(separatedBy: "\r\n")
        let words = lines[0].parts(separatedBy: " ")
        guard words.count == 3, words[1].first == UInt8(ascii: "/"), words[2].starts(with: "HTTP/1.".utf8),
            lines[0].allSatisfy({ $0 >= UInt8(ascii: " ") })
        else { throw .malformed("first line") }
        method = words[0].text
        target = words[1].text
        let path = words[1].prefix { $0 != UInt8(ascii: "?") }
        segments = path.split(separator: UInt8(ascii: "/")).map { PercentEncoding.unescapeExactly($0.text) ?? $0.text }
        query = Self.pairs(in: words[1].dropFirst(path.count + 1))
        headers = try Self.fields(in: lines.dropFirst())
        keepsAlive =
            words[2].last != UInt8(ascii: "0")
            && !headers.contains { $0.name == "connection" && $0.value.lowercased() == "close" }
    }

    subscript(header name: String) -> String? { headers.first { $0.name == name }?.value }

    static func fields(in lines: some Sequence<ArraySlice<UInt8>>) throws(DemoResponse) -> [Pair] {
        var fields: [Pair] = []
        for line in lines {
            guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { throw .malformed("header") }
            fields.append((line[..<colon].text.lowercased(), line[(colon + 1)...].text.trimmed))
        }
        return fields
    }

    /// Reads a query or a form.
    static func pairs(in bytes: ArraySlice<UInt8>) -> [Pair] {
        bytes.split(separator: UInt8(ascii: "&")).map { pair in
            let (name, value) = pair.text.cut(at: "=")
            return (PercentEncoding.unescape(name), PercentEncoding.unescape(value ?? ""))
        }
    }
}
