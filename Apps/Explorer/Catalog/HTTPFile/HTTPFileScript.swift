import LibrettoPlumbing

/// A script before or after a request of a `.http` file. It is not run, so what matters is whether it checks anything.
struct HTTPFileScript {
    enum Content {
        case code(String)
        case file(String)
    }

    /// The functions that pass a value along or log it, and the keywords that a parenthesis may follow.
    private static let harmlessCalls: Set<String> = [
        "set", "get", "clear", "clearAll", "isEmpty", "log", "valueOf", "valuesOf", "jsonPath", "parse", "stringify",
        "toString", "split", "substring", "slice", "trim", "replace", "Date", "now", "toISOString", "if", "for",
    ]
    private static let wordsOfChecks: Set<String> = ["assert", "throw", "import"]

    let line: Int
    /// Whether it comes before the request, which it may then change.
    let isBefore: Bool
    let content: Content

    /// Whether the text after `<` or `>` is the path of a script.
    static func isPath(_ text: String) -> Bool {
        [".js", ".mjs", ".cjs", ".ts", ".lua"].contains(where: text.hasSuffix)
    }

    /// False only if all of it is understood, and calls nothing that could fail a request.
    /// - Parameter textOfFile: Gives `nil` for a file that cannot be read.
    func mayHoldCheck(textOfFile: (String) -> String?) -> Bool {
        switch content {
        case .code(let code): Self.mayHoldCheck(code)
        case .file(let path): textOfFile(path).map(Self.mayHoldCheck) ?? true
        }
    }

    private static func mayHoldCheck(_ code: String) -> Bool {
        var rest = Array(code.utf8)[...]
        var lastToken = ""
        while let byte = rest.first {
            if byte <= UInt8(ascii: " ") {
                rest.removeFirst()
            } else if rest.starts(with: "//".utf8) {
                rest = rest.drop { $0 != UInt8(ascii: "\n") }
            } else if rest.starts(with: "/*".utf8) {
                rest = rest.dropFirst(2)
                while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest.removeFirst() }
                rest = rest.dropFirst(2)
            } else {
                guard let token = takeToken(from: &rest), !wordsOfChecks.contains(token) else { return true }
                if token == "(", mayBeCheck(calling: lastToken) { return true }
                lastToken = token
            }
        }
        return false
    }

    /// After an operator, a parenthesis only groups.
    private static func mayBeCheck(calling token: String) -> Bool {
        !harmlessCalls.contains(token) && !token.utf8.allSatisfy("=+-*%!&|?:,;<>([{".utf8.contains)
    }

    /// A word, a mark, or the quote of a whole string. `nil` for what could hide code, as a regular expression can.
    private static func takeToken(from rest: inout ArraySlice<UInt8>) -> String? {
        let word = rest.prefix { Template.isNameByte($0) || $0 == UInt8(ascii: "$") || $0 >= 0x80 }
        let token = word.isEmpty ? rest.prefix(1) : word
        rest = rest[token.endIndex...]
        let text = String(decoding: token, as: UTF8.self)
        if text == "/" { return nil }
        guard ["\"", "'", "`"].contains(text) else { return text }
        while let byte = rest.popFirst() {
            if byte == token.first { return text }
            if byte == UInt8(ascii: "\\") { rest = rest.dropFirst() }
            if text == "`", byte == UInt8(ascii: "(") { return nil }
        }
        return nil
    }
}
