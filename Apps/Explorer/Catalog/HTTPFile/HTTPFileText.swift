import LibrettoPlumbing

/// The text of a `.http` file, cut into its variables and its requests. Nothing is filled in or read from disk.
struct HTTPFileText {
    struct Line {
        let number: Int
        let text: String

        /// What follows `#` or `//`, if the line is a comment.
        var comment: String? {
            let trimmed = text.trimmed
            guard trimmed.hasPrefix("#") || trimmed.hasPrefix("//") else { return nil }
            return trimmed.drop { $0 == "#" || $0 == "/" }.trimmed
        }

        var isBlank: Bool { text.allSatisfy(\.isWhitespace) }

        /// The parts of `@name = value`.
        var definition: (name: String, value: String)? {
            guard case (let head, let value?) = text.trimmed.cut(at: "="), head.hasPrefix("@") else { return nil }
            let name = head.dropFirst().trimmed
            return name.isEmpty || name.contains(where: \.isWhitespace) ? nil : (name, value.trimmed)
        }
    }

    /// One request, as it is written.
    struct Request {
        var line: Int = 0
        /// What follows `###`.
        var title: String = ""
        var name: String?
        var comments: [String] = []
        var method: String = "GET"
        var address: String = ""
        var headers: [(name: String, value: String)] = []
        var body: [Line] = []
        /// The lines that look like comments and that go on from the body with no empty line, or stand in its place.
        var bodyEnding: [Line] = []
        var expectations: [Expectation] = []
        /// The lines of checks that are written for other tools.
        var foreignChecks: [Int] = []
        var scripts: [HTTPFileScript] = []
        var followsRedirects: Bool = true
        var isDisabled: Bool = false
        /// What would change the request, and is not done.
        var omissions: [String] = []
        var notes: [String] = []
    }

    /// What is wrong with one line. It never quotes a value.
    struct Fault: Error {
        let line: Int
        let message: String
    }

    private static let maxRequests: Int = 10_000
    private static let methods: Set<String> = [
        "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT", "QUERY", "GRAPHQL",
    ]
    /// How httpYac's checks start.
    private static let foreignCheckStarts: [String] = ["status", "header", "body", "duration", "js", "xpath"].map {
        "?? \($0) "
    }
    /// The settings of other tools that would change a request, and those that change only how it is sent.
    private static let settingsOfRequest: Set<String> = ["no-cookie-jar", "no-auto-encoding", "ref", "import", "loop"]
    private static let settingsOfSending: Set<String> = [
        "timeout", "connection-timeout", "use-os-credentials", "note", "prompt",
    ]

    private(set) var definitions: [(line: Int, name: String, value: String)] = []
    private(set) var requests: [Request] = []
    /// Where the requests that are marked `@disabled` start. They are not among `requests`.
    private(set) var disabledLines: [Int] = []

    init(_ text: String) throws(Fault) {
        let lines = text.replacingScalars("\r\n", with: "\n").replacingScalars("\r", with: "\n").pieces(between: "\n")
        var block: [Line] = []
        var title = ""
        for (index, text) in lines.enumerated() {
            let line = Line(number: index + 1, text: Self.tidyingPlaceholders(in: text))
            guard text.trimmed.hasPrefix("###") else {
                block.append(line)
                continue
            }
            guard line.comment?.lowercased().hasPrefix("@expect") != true else {
                throw Fault(line: line.number, message: "A check has one #, and ### starts the next request.")
            }
            try read(block, title: title)
            block = []
            title = String((line.comment ?? "").reversed().drop { $0 == "#" }.reversed()).singleLine
        }
        try read(block, title: title)
    }

    /// `{{ name }}` is `{{name}}`, and a date's format gets the quotes that a placeholder may hold.
    static func tidyingPlaceholders(in text: String) -> String {
        let parts = text.pieces(between: "{{")
        let tidied = parts.dropFirst().map { part in
            guard case (let inside, let rest?) = part.cut(at: "}}"), !inside.containsBytes(of: "{") else { return part }
            let name = inside.trimmed
            let mayQuote = name.hasPrefix("$") || ReplyReference.isMeant(by: name)
            guard !name.isEmpty, mayQuote || !name.containsBytes(of: "\"") else { return part }
            return name.replacingScalars("\"", with: "'") + "}}" + rest
        }
        return ([parts[0]] + tidied).joined(separator: "{{")
    }

    private mutating func read(_ block: [Line], title: String) throws(Fault) {
        var request = Request(title: title)
        var rest = try readAnnotations(of: block, into: &request)[...]
        while let line = rest.first, takeIfNotSent(line) {
            if let comment = line.comment { request.comments.append(comment) }
            rest.removeFirst()
        }
        guard let first = rest.popFirst() else {
            let scripts = request.scripts.filter { script in script.mayHoldCheck { _ in nil } }
            let checks = request.expectations.map(\.line) + request.foreignChecks + scripts.map(\.line)
            guard let check = checks.min() else { return }
            throw Fault(line: check, message: "This check belongs to no request. Put it between the same ###.")
        }
        guard requests.count < Self.maxRequests else {
            throw Fault(line: first.number, message: "The file has more requests than the limit of 10,000.")
        }
        try Self.readRequestLine(first, continuedIn: &rest, into: &request)
        while let line = rest.popFirst(), !line.isBlank {
            if !takeIfNotSent(line) { request.headers.append(try Self.header(line)) }
        }
        let all = rest.drop(while: \.isBlank)
        while let line = rest.last, takeIfNotSent(line) { rest.removeLast() }
        request.body = Array(rest.drop(while: \.isBlank))
        request.bodyEnding = Array(all.dropFirst(request.body.count).prefix { $0.comment != nil })
        if request.isDisabled { disabledLines.append(request.line) } else { requests.append(request) }
    }

    /// Whether the line is blank, a comment or a variable. A variable is noted.
    private mutating func takeIfNotSent(_ line: Line) -> Bool {
        guard let (name, value) = line.definition else { return line.isBlank || line.comment != nil }
        definitions.append((line.number, name, value))
        return true
    }

    /// Takes out the scripts and the `# @` comments, and gives the other lines.
    private func readAnnotations(of block: [Line], into request: inout Request) throws(Fault) -> [Line] {
        var kept: [Line] = []
        var hasStarted = false
        var rest = block[...]
        while let line = rest.popFirst() {
            let text = line.text.trimmed
            let mark = text.prefix { "<>!".contains($0) }
            let target = text.dropFirst(mark.count).trimmed
            let isScriptFile = HTTPFileScript.isPath(target) && (mark == ">" || !hasStarted)
            if mark == "<" || mark == ">", target.hasPrefix("{%") || isScriptFile {
                let content = try Self.script(startingWith: target, at: line.number, continuedIn: &rest)
                request.scripts.append(HTTPFileScript(line: line.number, isBefore: mark == "<", content: content))
            } else if hasStarted, Self.foreignCheckStarts.contains(where: text.hasPrefix) {
                request.foreignChecks.append(line.number)
            } else if [">>", ">>!", "<>"].contains(mark), Self.isOutputPath(target), hasStarted {
                if mark != "<>" { request.notes.append("The reply is not saved as line \(line.number) asks.") }
            } else if try !readSetting(line, into: &request) {
                kept.append(line)
                hasStarted = hasStarted || !(line.isBlank || line.comment != nil || line.definition != nil)
            }
        }
        return kept
    }

    private static func script(startingWith first: String, at line: Int, continuedIn rest: inout ArraySlice<Line>)
        throws(Fault) -> HTTPFileScript.Content
    {
        guard first.hasPrefix("{%") else { return .file(first) }
        var lines = [String(first.dropFirst("{%".count))]
        while !lines[lines.count - 1].containsBytes(of: "%}") {
            guard let next = rest.popFirst() else { throw Fault(line: line, message: "The script has no closing %}.") }
            lines.append(next.text)
        }
        return .code(lines.joined(separator: "\n"))
    }

    private static func isOutputPath(_ text: String) -> Bool { text.contains(".") && !text.contains(" ") }

    /// Says whether the line is a setting. Any other `# @` is a comment like the rest, and may be part of a body.
    private func readSetting(_ written: Line, into request: inout Request) throws(Fault) -> Bool {
        guard let comment = written.comment, comment.hasPrefix("@") else { return false }
        let line = written.number
        let text = comment.dropFirst()
        let key = String(text.prefix { !$0.isWhitespace && $0 != "=" && $0 != ":" })
        let value = text.dropFirst(key.count).drop { $0.isWhitespace || $0 == "=" || $0 == ":" }.trimmed
        switch key.lowercased() {
        case "name": request.name = value.isEmpty ? nil : value
        case "expect": request.expectations.append(try Expectation(value, line: line))
        case "assert": request.foreignChecks.append(line)
        case "no-redirect": request.followsRedirects = false
        case "disabled": request.isDisabled = true
        case "expects", "expected", "except", "exepct", "expct":
            throw Fault(line: line, message: "A check is written as # @expect.")
        case let key where Self.settingsOfRequest.contains(key):
            request.omissions.append("The setting @\(key) at line \(line) is not applied.")
        case let key where Self.settingsOfSending.contains(key):
            request.notes.append("The setting @\(key) at line \(line) is not applied.")
        default: return false
        }
        return true
    }

    /// Whether the line starts a request beyond doubt.
    static func isRequestLine(_ text: String) -> Bool {
        guard case (let method, let address?) = text.cut(at: " "), methods.contains(method) else { return false }
        return ["http://", "https://", "{{", "/"].contains(where: address.trimmed.hasPrefix)
    }

    private static func readRequestLine(
        _ line: Line, continuedIn rest: inout ArraySlice<Line>, into request: inout Request
    )
        throws(Fault)
    {
        request.line = line.number
        var address = String(line.text.drop(while: \.isWhitespace))
        let word = String(address.prefix { !$0.isWhitespace })
        if ["curl", "websocket", "grpc", "run", "import"].contains(word.lowercased()) {
            throw Fault(line: line.number, message: "Libretto does not read '\(word)' lines. Write METHOD URL.")
        }
        let hasMethod = methods.contains(word.uppercased()) || word.utf8.allSatisfy(\.isUppercase)
        if hasMethod {
            request.method = word.uppercased()
            address = String(address.dropFirst(word.count).drop(while: \.isWhitespace))
        }
        address = withoutVersion(address)
        while let next = rest.first {
            let text = next.text.trimmed
            let isPath = text.hasPrefix("/") && next.text.first != "/"
            guard next.comment != nil || isPath || text.hasPrefix("?") || text.hasPrefix("&") else { break }
            if next.comment == nil { address += withoutVersion(text) }
            rest.removeFirst()
        }
        let server = PlaceholderText(address, braces: 2).filled { _ in "x.x" }.prefix { $0 != "/" && $0 != "?" }
        let isWhole = ["http://", "https://", "{{", "localhost"].contains(where: address.lowercased().hasPrefix)
        let isHost = !server.contains { $0.isWhitespace || "{}\"".contains($0) } && !address.containsBytes(of: "://")
        guard !address.isEmpty, isWhole || (isHost && (hasMethod || server.contains("."))) else {
            throw Fault(
                line: line.number, message: "A request starts with a method and a URL, as in GET https://example.com.")
        }
        request.address = address
    }

    private static func withoutVersion(_ text: String) -> String {
        let words = text.split(whereSeparator: \.isWhitespace)
        let start = words.dropFirst().last { $0.uppercased().hasPrefix("HTTP/") }?.startIndex ?? text.endIndex
        return text[..<start].trimmed
    }

    private static func header(_ line: Line) throws(Fault) -> (name: String, value: String) {
        let (name, value) = line.text.trimmed.cut(at: ":")
        let bare = PlaceholderText(name.trimmed, braces: 2).filled { _ in "x" }
        let isToken = !bare.isEmpty && bare.utf8.allSatisfy { $0.isAlphanumeric || "!#$%&'*+-.^_`|~".utf8.contains($0) }
        guard let value, isToken else {
            let advice =
                isRequestLine(line.text.trimmed) ? "Put ### between requests." : "A body needs an empty line before it."
            throw Fault(line: line.number, message: "This is not a header, written as Name: value. " + advice)
        }
        return (name.trimmed, value.trimmed)
    }
}
