/// A URL's text cut into the parts that requests edit. Unlike `URLComponents`, it never re-encodes any of them.
public struct URLParts {
    /// The scheme and the authority, such as `https://user@host:8080`. Empty for a relative reference.
    public var root: String = ""
    /// With its escapes.
    public var path: String
    /// What follows the question mark, if there is one.
    public var query: String?

    /// Splits `text`, leaving out its fragment, which is never sent.
    public init(_ text: String) { self = text.withBytes(Self.init) }

    private init(bytes whole: UnsafeBufferPointer<UInt8>) {
        func string(_ bytes: Slice<UnsafeBufferPointer<UInt8>>) -> String {
            String(decoding: UnsafeBufferPointer(rebasing: bytes), as: UTF8.self)
        }
        var bytes = whole.prefix { $0 != UInt8(ascii: "#") }
        if let mark = bytes.firstIndex(of: UInt8(ascii: "?")) {
            query = string(bytes[(mark + 1)...])
            bytes = bytes[..<mark]
        }
        let slash = UInt8(ascii: "/")
        if let first = bytes.firstIndex(of: slash), first + 1 < bytes.endIndex, bytes[first + 1] == slash,
            first == 0 || bytes[first - 1] == UInt8(ascii: ":")
        {
            let end = bytes[(first + 2)...].firstIndex(of: slash) ?? bytes.endIndex
            root = string(bytes[..<end])
            bytes = bytes[end...]
        }
        path = string(bytes)
    }

    package init(_ url: URL) { self.init(url.absoluteString) }

    /// The parts, joined again.
    public var text: String {
        guard let query else { return root + path }
        return root + path + "?" + query
    }

    /// The query's `name=value` pieces, still escaped.
    package var queryPieces: [String] {
        get { query?.pieces(between: "&").filter { !$0.isEmpty } ?? [] }
        set { query = newValue.isEmpty ? nil : newValue.joined(separator: "&") }
    }

    /// Joins escaped text to the path with exactly one slash.
    public mutating func append(path more: String) {
        guard !more.isEmpty else { return }
        let slash = UInt8(ascii: "/")
        while path.utf8.last == slash, path.utf8.dropLast().last == slash { path.unicodeScalars.removeLast() }
        if path.utf8.last != slash { path += "/" }
        path += more.utf8.first == slash ? String(decoding: more.utf8.drop { $0 == slash }, as: UTF8.self) : more
    }

    /// Resolves `.` and `..` in a path that starts with a slash (RFC 3986, section 5.2.4).
    package mutating func removeDotSegments() {
        let segments = path.pieces(between: "/").dropFirst()
        var kept: [String] = []
        for segment in segments where segment != "." {
            if segment == ".." { _ = kept.popLast() } else { kept.append(segment) }
        }
        if segments.last == "." || segments.last == ".." { kept.append("") }
        path = kept.map { "/" + $0 }.joined()
    }

    /// Adds escaped items after those that it has.
    public mutating func append(query more: String?) {
        guard let more, !more.isEmpty else { return }
        query = query.map { $0.isEmpty ? more : $0 + "&" + more } ?? more
    }
}
