import LibrettoPlumbing

/// What a block of a `.http` file says about its request: the `# @` comments, the scripts and `>> file`.
struct HTTPFileAnnotations {
    typealias Line = HTTPFileText.Line
    typealias Fault = HTTPFileText.Fault

    /// How httpYac's checks start.
    private static let foreignCheckStarts: [String] = ["status", "header", "body", "duration", "js", "xpath"].map {
        "?? \($0) "
    }
    /// The settings of other tools that would change a request, and those that change only how it is sent.
    private static let settingsOfRequest: Set<String> = ["no-cookie-jar", "no-auto-encoding", "ref", "import", "loop"]
    private static let settingsOfSending: Set<String> = ["connection-timeout", "use-os-credentials", "note"]
    private static let millisecondsOfUnits: [String: Int] = ["": 1000, "s": 1000, "ms": 1, "m": 60_000]

    private(set) var name: String?
    private(set) var expectations: [Expectation] = []
    /// The lines of checks that are written for other tools.
    private(set) var foreignChecks: [Int] = []
    private(set) var scripts: [HTTPFileScript] = []
    /// The variables that the user is to give.
    private(set) var prompted: [String] = []
    private(set) var timeout: Duration?
    private(set) var followsRedirects: Bool = true
    /// Whether its JSON is said to be a GraphQL request.
    private(set) var isGraphQL: Bool = false
    private(set) var isDisabled: Bool = false
    /// Whether the reply is meant to go to a file.
    private(set) var savesReply: Bool = false
    /// What would change the request or lose its reply, and is not done.
    private(set) var omissions: [String] = []
    private(set) var notes: [String] = []
    /// The first. The lines after it are still read, since they may name the request or disable it.
    private(set) var fault: Fault?
    /// The lines that are none of these.
    private(set) var otherLines: [Line] = []
    private var hasStarted: Bool = false

    init(of block: [Line]) {
        var rest = block[...]
        while let line = rest.popFirst() {
            do { try read(line, continuedIn: &rest) } catch { fault = fault ?? error }
        }
    }

    /// The first line of anything that may be a check.
    var firstCheck: Int? { (expectations.map(\.line) + foreignChecks + scripts.map(\.line)).min() }

    private mutating func read(_ line: Line, continuedIn rest: inout ArraySlice<Line>) throws(Fault) {
        if line.isBlank { return otherLines.append(line) }
        let text = line.written.stripped
        let mark = text.prefix { "<>!".contains($0) }
        let target = text.dropFirst(mark.count).stripped
        let isHandlerFile = mark == ">" && (target.hasPrefix("./") || target.hasPrefix("../"))
        let isScriptFile = isHandlerFile || (HTTPFileScript.isPath(target) && (mark == ">" || !hasStarted))
        if mark == "<" || mark == ">", target.hasPrefix("{%") || isScriptFile {
            let content = try Self.script(startingWith: target, at: line.number, continuedIn: &rest)
            scripts.append(HTTPFileScript(line: line.number, isBefore: mark == "<", content: content))
        } else if let end = Self.endOfForeignScript(startingWith: text, in: rest) {
            foreignChecks.append(line.number)
            rest = rest[end...].dropFirst()
        } else if hasStarted, Self.foreignCheckStarts.contains(where: text.hasPrefix) {
            foreignChecks.append(line.number)
        } else if hasStarted, [">>", ">>!", "<>"].contains(mark), Self.isOutputPath(target) {
            guard mark != "<>" else { return }
            savesReply = true
            omissions.append("The reply is not saved as line \(line.number) asks.")
        } else if try !readSetting(line) {
            otherLines.append(line)
            hasStarted = hasStarted || (line.comment == nil && line.definition == nil)
        }
    }

    private static func script(startingWith first: String, at line: Int, continuedIn rest: inout ArraySlice<Line>)
        throws(Fault) -> HTTPFileScript.Content
    {
        guard first.hasPrefix("{%") else { return .file(first) }
        var lines = [String(first.dropFirst("{%".count))]
        while !isEndOfScript(lines[lines.count - 1]) {
            guard let next = rest.popFirst() else { throw Fault(line: line, message: "The script has no closing %}.") }
            lines.append(next.written)
        }
        lines[lines.count - 1] = lines[lines.count - 1].pieces(between: "%}").dropLast().joined(separator: "%}")
        return .code(lines.joined(separator: "\n"))
    }

    /// Elsewhere in a line the mark may be inside a string.
    private static func isEndOfScript(_ line: String) -> Bool {
        let pieces = line.pieces(between: "%}")
        let after = pieces[pieces.count - 1].stripped
        return pieces.count > 1 && (after.isEmpty || ["#", "//", ";"].contains(where: after.hasPrefix))
    }

    /// httpYac's scripts stand between a line of `{{`, perhaps with an event, and a line of `}}`.
    private static func endOfForeignScript(startingWith first: String, in rest: ArraySlice<Line>) -> Int? {
        guard first.hasPrefix("{{"), first.dropFirst(2).allSatisfy({ $0.isLetter || "@+ ".contains($0) }) else {
            return nil
        }
        let end = rest.firstIndex { $0.text.stripped.hasPrefix("{{") || $0.text.stripped == "}}" }
        return end.flatMap { rest[$0].text.stripped == "}}" ? $0 : nil }
    }

    private static func isOutputPath(_ text: String) -> Bool {
        ["./", "../", "{{"].contains(where: text.hasPrefix) || (text.contains(".") && !text.contains(" "))
    }

    /// Says whether the line is a setting. Any other `# @` is a comment like the rest, and may be part of a body.
    private mutating func readSetting(_ written: Line) throws(Fault) -> Bool {
        guard let comment = written.comment, comment.hasPrefix("@") else { return false }
        let line = written.number
        let text = comment.dropFirst()
        let key = String(text.prefix { !$0.isWhitespace && $0 != "=" && $0 != ":" })
        let value = text.dropFirst(key.count).drop { $0.isWhitespace || $0 == "=" || $0 == ":" }.stripped
        switch key.lowercased() {
        case "name": name = value.isEmpty ? nil : value
        case "expect": expectations.append(try Expectation(value, line: line))
        case "assert": foreignChecks.append(line)
        case "prompt": prompted.append(String(value.prefix { !$0.isWhitespace }))
        case "timeout": timeout = try Self.duration(value, at: line)
        case "no-redirect": followsRedirects = false
        case "graphql": isGraphQL = true
        case "disabled": isDisabled = true
        case "expects", "expected", "except", "exepct", "expct":
            throw Fault(line: line, message: "A check is written as # @expect.")
        case let key where Self.settingsOfRequest.contains(key):
            omissions.append("The setting @\(key) at line \(line) is not applied.")
        case let key where Self.settingsOfSending.contains(key):
            notes.append("The setting @\(key) at line \(line) is not applied.")
        default: return false
        }
        return true
    }

    private static func duration(_ text: String, at line: Int) throws(Fault) -> Duration {
        let digits = text.prefix(while: \.isNumber)
        guard let count = Int(digits), (1...1_000_000).contains(count),
            let unit = millisecondsOfUnits[text.dropFirst(digits.count).stripped]
        else {
            throw Fault(line: line, message: "@timeout takes a number from 1 to 1000000, and then ms, s or m.")
        }
        return .milliseconds(count * unit)
    }
}
