import LibrettoPlumbing

/// The text of a `.http` file, cut into its variables and its requests. Nothing is filled in or read from disk.
struct HTTPFileText {
    struct Line {
        let number: Int
        /// With its placeholders tidied.
        let text: String
        /// As it stands in the file, which is how a script needs it.
        let written: String

        /// What follows `#` or `//`, if the line is a comment.
        var comment: String? {
            let trimmed = text.stripped
            guard trimmed.hasPrefix("#") || trimmed.hasPrefix("//") else { return nil }
            return trimmed.drop { $0 == "#" || $0 == "/" }.stripped
        }

        var isBlank: Bool { text.allSatisfy(\.isWhitespace) }
        var indent: Int { text.prefix(while: \.isWhitespace).count }

        /// The parts of `@name = value`.
        var definition: (name: String, value: String)? {
            guard case (let head, let value?) = text.stripped.cut(at: "="), head.hasPrefix("@") else { return nil }
            let name = head.dropFirst().stripped
            return name.isEmpty || name.contains(where: \.isWhitespace) ? nil : (name, value.stripped)
        }
    }

    /// One request, as it is written.
    struct Request {
        /// What follows `###`.
        let title: String
        let annotations: HTTPFileAnnotations
        var line: Int = 0
        var comments: [String] = []
        var head: HTTPFileHead = HTTPFileHead()
        var body: [Line] = []
        /// The lines that look like comments and that go on from the body with no empty line, or stand in its place.
        var bodyEnding: [Line] = []

        var name: String? { annotations.name }
        var operationID: String? { name ?? (title.isEmpty ? nil : title) }
    }

    /// What is wrong with one line. It never quotes a value.
    struct Fault: Error {
        let line: Int
        let message: String
    }

    private static let maxRequests: Int = 10_000
    /// Each line and each `{{` costs far more memory than its bytes.
    private static let maxPieces: Int = 1_000_000

    private(set) var definitions: [(line: Int, name: String, value: String)] = []
    private(set) var requests: [Request] = []
    /// Where the requests that are marked `@disabled` start. They are not among `requests`.
    private(set) var disabledLines: [Int] = []
    /// Nor are those that cannot be read.
    private(set) var unread: [(request: Request, fault: Fault)] = []

    /// - Throws: A fault that is no single block's.
    init(_ text: String) throws(Fault) {
        try Self.checkSize(of: text)
        let lines = text.replacingScalars("\r\n", with: "\n").replacingScalars("\r", with: "\n").pieces(between: "\n")
        var block: [Line] = []
        var title = ""
        for (index, text) in lines.enumerated() {
            let line = Line(number: index + 1, text: Self.tidyingPlaceholders(in: text), written: text)
            guard text.stripped.hasPrefix("###") else {
                block.append(line)
                continue
            }
            guard line.comment?.lowercased().hasPrefix("@expect") != true else {
                throw Fault(line: line.number, message: "A check has one #, and ### starts the next request.")
            }
            try read(block, title: title)
            block = []
            title = String((line.comment ?? "").reversed().drop { $0 == "#" }.reversed()).singleLine
            if title.hasPrefix("@name ") {
                block = [Line(number: line.number, text: "# " + title, written: text)]
                title = ""
            }
        }
        try read(block, title: title)
    }

    /// Refuses a text of too many lines or variables, before it is cut at them.
    static func checkSize(of text: String) throws(Fault) {
        var lines = 1
        var openings = 0
        var previous: UInt8 = 0
        for byte in text.utf8 {
            if byte == 0x0D || (byte == 0x0A && previous != 0x0D) { lines += 1 }
            if byte == 0x7B, previous == 0x7B { openings += 1 }
            previous = byte
            guard lines > maxPieces || openings > maxPieces else { continue }
            let what = lines > maxPieces ? "lines" : "{{"
            throw Fault(line: lines, message: "The file has more \(what) than the limit of 1,000,000.")
        }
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
        var request = Request(title: title, annotations: HTTPFileAnnotations(of: block))
        let known = definitions.count
        var fault = Self.pathFault(in: block) ?? request.annotations.fault
        do { try readParts(of: &request) } catch {
            fault = fault ?? error
            // The other requests may need the block's variables.
            definitions.removeSubrange(known...)
            for line in request.annotations.otherLines { _ = takeIfNotSent(line) }
        }
        guard let line = request.line > 0 ? request.line : fault?.line else { return }
        if request.annotations.isDisabled { return disabledLines.append(line) }
        guard requests.count + unread.count < Self.maxRequests else {
            throw Fault(line: line, message: "The file has more requests than the limit of 10,000.")
        }
        if let fault { unread.append((request, fault)) } else { requests.append(request) }
    }

    /// The first JSONPath of a check or a chained value that cannot be used as it is written.
    private static func pathFault(in block: [Line]) -> Fault? {
        for line in block where line.comment?.hasPrefix("@expect") ?? true {
            if let problem = ReplyReference.pathProblem(in: line.text) {
                return Fault(line: line.number, message: problem)
            }
        }
        return nil
    }

    private mutating func readParts(of request: inout Request) throws(Fault) {
        var rest = request.annotations.otherLines[...]
        while let line = rest.first, takeIfNotSent(line) {
            if let comment = line.comment { request.comments.append(comment) }
            rest.removeFirst()
        }
        guard let first = rest.popFirst() else {
            guard let check = request.annotations.firstCheck else { return }
            throw Fault(line: check, message: "This check belongs to no request. Put it between the same ###.")
        }
        request.line = first.number
        try request.head.readRequestLine(first, continuedIn: &rest)
        while let line = rest.popFirst(), !line.isBlank {
            if !takeIfNotSent(line) { try request.head.readHeader(line) }
        }
        let all = rest.drop(while: \.isBlank)
        while let line = rest.last, takeIfNotSent(line) { rest.removeLast() }
        request.body = Array(rest.drop(while: \.isBlank))
        request.bodyEnding = Array(all.dropFirst(request.body.count).prefix { $0.comment != nil })
    }

    /// Whether the line is blank, a comment or a variable. A variable is noted.
    private mutating func takeIfNotSent(_ line: Line) -> Bool {
        guard let (name, value) = line.definition else { return line.isBlank || line.comment != nil }
        // `@id = {{id}}` only says that the environment has it.
        if value != "{{\(name)}}" { definitions.append((line.number, name, value)) }
        return true
    }
}
