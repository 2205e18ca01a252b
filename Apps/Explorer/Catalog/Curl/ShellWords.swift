import LibrettoPlumbing

/// The words of one shell command, read without a shell. Each is a `Template`, in which `$NAME` has become `${NAME}`.
struct ShellWords {
    private(set) var words: [String] = []
    /// What follows the command, such as `| jq`.
    private(set) var rest: String = ""

    private var input: ArraySlice<UInt8>
    /// In Windows' `cmd`, dollar signs, backticks and apostrophes are text.
    private let isPOSIX: Bool
    /// Whether some JSON has `""` for each quote, which only `cmd` would pass on.
    private var hasDoubledQuotes: Bool = false
    private var word: [Template.Piece]?
    /// The bytes of the word since its last variable.
    private var literal: [UInt8] = []

    /// Throws for what only a shell could work out, and for a quote that is not closed.
    init(_ text: String) throws {
        let text = text.replacingScalars("\r\n", with: "\n").trimmed
        let firstLine = text.cut(at: "\n").head
        let hasCarets = firstLine.hasSuffix(" ^") || (firstLine.cut(at: " ").tail ?? "").hasPrefix("^\"")
        try self.init(text, isPOSIX: !hasCarets)
        if hasDoubledQuotes { self = try ShellWords(text, isPOSIX: false) }
    }

    private init(_ text: String, isPOSIX: Bool) throws {
        self.isPOSIX = isPOSIX
        input = (isPOSIX ? Array(text.utf8) : Self.withoutCarets(text))[...]
        while let byte = input.first, !isEndOfCommand(byte) { try readNext() }
        try endWord()
        rest = String(decoding: input, as: UTF8.self).trimmed
        let isRedirection = [">", "<", "2>", "&>"].contains(where: rest.hasPrefix)
        let ownWords = rest.prefix { !"\n|;".contains($0) }.cut(at: "&&").head
        guard !rest.hasPrefix("-"), !(isRedirection && ownWords.containsBytes(of: " -")) else {
            throw CallProblems(
                "Options follow the command's end. Is a \\ missing, or is there a redirection before them?")
        }
    }

    /// Inside a word, `&`, `<` and `>` are far more often an unquoted query or a placeholder than an operator.
    private func isEndOfCommand(_ byte: UInt8) -> Bool {
        (!words.isEmpty || word != nil) && "\n|;".utf8.contains(byte)
            || (word == nil && ("&<>".utf8.contains(byte) || input.starts(with: "2>".utf8)))
    }

    private mutating func readNext() throws {
        let byte = input.removeFirst()
        switch Unicode.Scalar(byte) {
        case " ", "\t", "\n": try endWord()
        case "#" where word == nil: input = input.drop { $0 != 0x0A }
        case "\\" where isPOSIX:
            // A pasted line often has spaces after its backslash, or has lost the line break.
            let next = input.drop { $0 == 0x20 }
            if next.first == 0x0A {
                input = next.dropFirst()
            } else if word != nil || input.first != 0x20, let escaped = input.popFirst() {
                add([escaped])
            }
        case "'" where isPOSIX:
            guard let end = input.firstIndex(of: byte) else { throw Self.unclosed("'") }
            add(input[..<end])
            input = input[(end + 1)...]
        case "\"": try readDoubleQuoted()
        case "$" where isPOSIX && input.first == UInt8(ascii: "'"): try readEscaped()
        default: try readPlain(byte)
        }
    }

    private mutating func readDoubleQuoted() throws {
        let escapable = isPOSIX ? "\"\\$`\n" : "\"\\"
        add([])
        while let byte = input.popFirst() {
            if byte == UInt8(ascii: "\"") {
                guard input.first == byte else { return }
                if isPOSIX {
                    hasDoubledQuotes = hasDoubledQuotes || "{[".utf8.contains(literal.first ?? 0)
                    return
                }
                add([input.removeFirst()])
            } else if byte == UInt8(ascii: "\\"), let next = input.first, escapable.utf8.contains(next) {
                input.removeFirst()
                if next != 0x0A { add([next]) }
            } else {
                try readPlain(byte)
            }
        }
        throw Self.unclosed("\"")
    }

    private mutating func readPlain(_ byte: UInt8) throws {
        let isDollar = isPOSIX && byte == UInt8(ascii: "$")
        if (isPOSIX && byte == UInt8(ascii: "`")) || (isDollar && input.first == UInt8(ascii: "(")) {
            throw CallProblems(
                "The command runs another, in $(…) or backticks, and no shell is run. Put in its output.")
        }
        guard isDollar else { return add([byte]) }
        let hasBraces = input.first == UInt8(ascii: "{")
        let name = input.dropFirst(hasBraces ? 1 : 0).prefix(while: Template.isNameByte)
        guard hasBraces || !(name.first?.isDigit ?? true) else { return add([byte]) }
        input = input[name.endIndex...]
        if hasBraces {
            // `${NAME:?}` only insists on a value, as Libretto does too.
            if input.starts(with: ":?".utf8) { input = input.drop { $0 != UInt8(ascii: "}") } }
            guard !name.isEmpty, input.popFirst() == UInt8(ascii: "}") else {
                throw CallProblems("Only $NAME and ${NAME} are read from the environment, as no shell is run.")
            }
        }
        add([])
        try appendLiteral()
        word?.append(.environment(String(decoding: name, as: UTF8.self)))
    }

    /// `$'…'`, which browsers write when a value has an apostrophe or a line break.
    private mutating func readEscaped() throws {
        let named: [Unicode.Scalar: UInt8] = ["n": 10, "r": 13, "t": 9, "a": 7, "b": 8, "e": 27, "f": 12, "v": 11]
        input.removeFirst()
        add([])
        while let byte = input.popFirst() {
            if byte == UInt8(ascii: "'") { return }
            guard byte == UInt8(ascii: "\\"), let code = input.first.map({ Unicode.Scalar($0) }) else {
                add([byte])
                continue
            }
            if !("0"..."7").contains(code) { input.removeFirst() }
            switch code {
            case "0"..."7": add([UInt8(truncatingIfNeeded: try readNumber(radix: 8, digits: 3))])
            case "x": add([UInt8(truncatingIfNeeded: try readNumber(radix: 16, digits: 2))])
            case "u", "U":
                guard let scalar = Unicode.Scalar(try readNumber(radix: 16, digits: code == "u" ? 4 : 8)) else {
                    throw CallProblems("The command has a \\u escape that is no character.")
                }
                add(String(scalar).utf8)
            case "\\", "'", "\"", "?": add([UInt8(code.value)])
            default: add(named[code].map { [$0] } ?? [byte, UInt8(code.value)])
            }
        }
        throw Self.unclosed("'")
    }

    private mutating func readNumber(radix: Int, digits: Int) throws -> UInt32 {
        let text = input.prefix(digits).prefix { Character(Unicode.Scalar($0)).hexDigitValue ?? radix < radix }
        input = input[text.endIndex...]
        guard let number = UInt32(String(decoding: text, as: UTF8.self), radix: radix) else {
            throw CallProblems("The command has a \\x or \\u escape without digits.")
        }
        return number
    }

    private mutating func add(_ bytes: some Sequence<UInt8>) {
        if word == nil { word = [] }
        literal += bytes
    }

    private mutating func appendLiteral() throws {
        guard let text = String(validUTF8: literal) else {
            throw CallProblems("The command holds bytes that are not UTF-8 text. Save them to a file, and send that.")
        }
        word?.append(.text(text))
        literal = []
    }

    private mutating func endWord() throws {
        try appendLiteral()
        if let finished = word.take() { words.append(Template(finished).typedText) }
    }

    /// In `cmd` a caret outside quotes escapes the next character, and at the end of a line, goes on with the next.
    private static func withoutCarets(_ text: String) -> [UInt8] {
        var bytes: [UInt8] = []
        var isEscaped = false
        var isQuoted = false
        for byte in text.utf8 {
            if !isEscaped, byte == UInt8(ascii: "\"") { isQuoted.toggle() }
            let isEscape = !isEscaped && !isQuoted && byte == UInt8(ascii: "^")
            if !isEscape, !(isEscaped && byte == 0x0A) { bytes.append(byte) }
            isEscaped = isEscape
        }
        return bytes
    }

    private static func unclosed(_ quote: String) -> CallProblems {
        CallProblems("The command has a \(quote) that is never closed. Was all of it copied?")
    }
}
