import LibrettoPlumbing

/// The request line and the headers of a request in a `.http` file, each of which may go on over several lines.
struct HTTPFileHead {
    typealias Line = HTTPFileText.Line
    typealias Fault = HTTPFileText.Fault
    typealias Header = (name: String, value: String)

    private static let methods: Set<String> = [
        "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT", "QUERY", "GRAPHQL",
        "WEBSOCKET",
    ]

    private(set) var method: String = "GET"
    private(set) var address: String = ""
    private(set) var headers: [Header] = []
    /// That of the last header.
    private var indent: Int = 0

    /// Whether the line starts a request beyond doubt.
    static func isRequestLine(_ text: String) -> Bool {
        guard case (let method, let address?) = text.cut(at: " "), methods.contains(method) else { return false }
        return ["http://", "https://", "ws://", "wss://", "{{", "/"].contains(where: address.trimmed.hasPrefix)
    }

    mutating func readRequestLine(_ line: Line, continuedIn rest: inout ArraySlice<Line>) throws(Fault) {
        address = line.text.stripped
        let word = String(address.prefix { !$0.isWhitespace })
        if ["curl", "ws", "wss", "grpc", "run", "import"].contains(word.lowercased()) {
            throw Fault(line: line.number, message: "Libretto does not read '\(word)' lines. Write METHOD URL.")
        }
        if word.hasPrefix("HTTP/") {
            throw Fault(line: line.number, message: "This is a saved response. Remove it, or mark it # @disabled.")
        }
        let hasMethod = Self.methods.contains(word.uppercased()) || word.utf8.allSatisfy(\.isUppercase)
        if hasMethod {
            method = word.uppercased()
            address = address.dropFirst(word.count).stripped
        }
        address = Self.withoutVersion(address)
        while let next = rest.first, next.comment != nil || continuesAddress(next) {
            if next.comment == nil { address += Self.withoutVersion(next.text) }
            rest.removeFirst()
        }
        let server = PlaceholderText(address, braces: 2).filled { _ in "x.x" }.prefix { $0 != "/" && $0 != "?" }
        let starts = ["http://", "https://", "ws://", "wss://", "{{", "localhost"]
        let isWhole = starts.contains(where: address.lowercased().hasPrefix)
        let isHost = !server.contains { $0.isWhitespace || "{}\"".contains($0) } && !address.containsBytes(of: "://")
        guard !address.isEmpty, isWhole || (isHost && (hasMethod || server.contains("."))) else {
            throw Fault(
                line: line.number, message: "A request starts with a method and a URL, as in GET https://example.com.")
        }
    }

    mutating func readHeader(_ line: Line) throws(Fault) {
        let text = line.text.stripped
        if text.containsBytes(of: "> {%") {
            throw Fault(line: line.number, message: "This script would be sent as a header. Start its line with > {%.")
        } else if continuesHeader(line) {
            headers[headers.count - 1].value += headers[headers.count - 1].value.isEmpty ? text : " " + text
        } else if let header = Self.header(in: text) {
            headers.append(header)
            indent = line.indent
        } else {
            let advice =
                Self.isRequestLine(text) ? "Put ### between requests." : "A body needs an empty line before it."
            throw Fault(line: line.number, message: "This is not a header, written as Name: value. " + advice)
        }
    }

    private func continuesAddress(_ line: Line) -> Bool {
        let text = Self.withoutVersion(line.text)
        if text.hasPrefix("?") || text.hasPrefix("&") { return true }
        if text.hasPrefix("/") { return line.indent > 0 }
        guard Self.mayContinue(text), Self.header(in: text) == nil else { return false }
        if address.hasSuffix("?") || address.hasSuffix("&") { return line.indent > 0 || text.containsBytes(of: "=") }
        return address.hasSuffix("/") && line.indent > 0 && !text.contains { $0.isWhitespace || $0 == "=" }
    }

    /// People also indent headers unevenly, so a line that reads as one goes on only with a value that is unfinished.
    private func continuesHeader(_ line: Line) -> Bool {
        let text = line.text.stripped
        guard let last = headers.last?.value, line.indent > indent, Self.mayContinue(text) else { return false }
        guard let header = Self.header(in: text) else { return true }
        return last.hasSuffix(",") || last.hasSuffix(";") || header.value.hasPrefix("//")
    }

    /// False for what is more likely a body without its empty line, or a request without its `###`.
    private static func mayContinue(_ text: String) -> Bool {
        guard let first = text.first, !isRequestLine(text) else { return false }
        return text.hasPrefix("{{") || text.hasPrefix("<http") || !"{[<".contains(first)
    }

    private static func withoutVersion(_ text: String) -> String {
        let words = text.split(whereSeparator: \.isWhitespace)
        let start = words.dropFirst().last { $0.uppercased().hasPrefix("HTTP/") }?.startIndex ?? text.endIndex
        return text[..<start].stripped
    }

    private static func header(in text: String) -> Header? {
        guard case (let name, let value?) = text.cut(at: ":") else { return nil }
        let bare = PlaceholderText(name.stripped, braces: 2).filled { _ in "x" }
        let isToken = !bare.isEmpty && bare.utf8.allSatisfy { $0.isAlphanumeric || "!#$%&'*+-.^_`|~".utf8.contains($0) }
        return isToken ? (name.stripped, value.stripped) : nil
    }
}
