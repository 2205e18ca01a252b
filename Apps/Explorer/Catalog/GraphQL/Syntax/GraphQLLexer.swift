import LibrettoPlumbing

/// Cuts the text of a GraphQL schema or query into tokens.
struct GraphQLLexer {
    struct Token {
        enum Kind {
            case name, number, string, blockString, punctuator, end
        }

        let kind: Kind
        let range: Range<Int>
    }

    private static let quote: UInt8 = UInt8(ascii: "\"")
    private static let backslash: UInt8 = UInt8(ascii: "\\")
    private static let punctuators: [UInt8] = Array("!$&():=@[]{|}".utf8)

    let bytes: [UInt8]
    private var position: Int = 0

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    /// Whether the text is one name, and so can be written into a query as it is.
    static func isName(_ text: String) -> Bool {
        text.utf8.first.map { !$0.isDigit } ?? false && text.utf8.allSatisfy(Template.isNameByte)
    }

    mutating func next() throws(GraphQLSyntaxError) -> Token {
        skipIgnored()
        let start = position
        let kind = try read()
        return Token(kind: kind, range: start..<position)
    }

    func error(_ message: String, at offset: Int) -> GraphQLSyntaxError {
        var line = 1
        var lineStart = 0
        for index in 0..<offset where bytes[index] == 0x0A || (bytes[index] == 0x0D && byte(at: index + 1) != 0x0A) {
            line += 1
            lineStart = index + 1
        }
        let column = bytes[lineStart..<offset].count { !UTF8.isContinuation($0) } + 1
        return GraphQLSyntaxError(description: "Line \(line), column \(column): \(message)")
    }

    /// It is 0 past the end.
    private func byte(at index: Int) -> UInt8 { index < bytes.count ? bytes[index] : 0 }

    private func hasThree(_ wanted: UInt8, at index: Int) -> Bool {
        byte(at: index) == wanted && byte(at: index + 1) == wanted && byte(at: index + 2) == wanted
    }

    private mutating func skip(while isSkipped: (UInt8) -> Bool) {
        while position < bytes.count, isSkipped(bytes[position]) { position += 1 }
    }

    private mutating func skipIgnored() {
        while true {
            switch byte(at: position) {
            case 0x20, 0x09, 0x0A, 0x0D, UInt8(ascii: ","): position += 1
            case UInt8(ascii: "#"): skip { $0 != 0x0A && $0 != 0x0D }
            // Files that were joined have a byte order mark in their middle.
            case 0xEF where byte(at: position + 1) == 0xBB && byte(at: position + 2) == 0xBF: position += 3
            default: return
            }
        }
    }

    private mutating func read() throws(GraphQLSyntaxError) -> Token.Kind {
        guard position < bytes.count else { return .end }
        let first = bytes[position]
        if first.isDigit || first == UInt8(ascii: "-") { return try readNumber() }
        if Template.isNameByte(first) {
            skip(while: Template.isNameByte)
            return .name
        }
        if first == Self.quote { return try hasThree(first, at: position) ? readBlockString() : readString() }
        let isSpread = hasThree(UInt8(ascii: "."), at: position)
        guard isSpread || Self.punctuators.contains(first) else {
            let scalar = String(decoding: bytes[position...].prefix(4), as: UTF8.self).unicodeScalars.first ?? " "
            let code = String(scalar.value, radix: 16, uppercase: true)
            let name = (0x21..<0x7F).contains(first) ? "'\(scalar)'" : "U+" + ("000" + code).suffix(max(4, code.count))
            throw error("The character \(name) cannot stand here.", at: position)
        }
        position += isSpread ? 3 : 1
        return .punctuator
    }

    /// GraphQL spells numbers as JSON does.
    private mutating func readNumber() throws(GraphQLSyntaxError) -> Token.Kind {
        let start = position
        skip { Template.isNameByte($0) || "+-.".utf8.contains($0) }
        guard (try? JSON(parsing: Data(bytes[start..<position])))?.kind == .number else {
            throw error("This is not a number.", at: start)
        }
        return .number
    }

    private mutating func readString() throws(GraphQLSyntaxError) -> Token.Kind {
        var index = position + 1
        while index < bytes.count, bytes[index] != 0x0A, bytes[index] != 0x0D {
            if bytes[index] == Self.quote {
                position = index + 1
                return .string
            }
            index += bytes[index] == Self.backslash ? 2 : 1
        }
        throw error("The string does not end on its line.", at: position)
    }

    private mutating func readBlockString() throws(GraphQLSyntaxError) -> Token.Kind {
        var index = position + 3
        while let found = bytes[index...].withUnsafeBytes({ $0.firstOffset(of: "\"\"\"") }) {
            index += found + 3
            guard found > 0, bytes[index - 4] == Self.backslash else {
                position = index
                return .blockString
            }
        }
        throw error("The string that starts with \"\"\" does not end.", at: position)
    }
}

/// Where a text stops being GraphQL, and why. It quotes no string, which could be a secret.
struct GraphQLSyntaxError: Error, CustomStringConvertible {
    let description: String
}
