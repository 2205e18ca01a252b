import LibrettoPlumbing

/// One argument for a POSIX shell: text that stays text, and variables.
struct ShellWord: ExpressibleByStringInterpolation {
    enum Piece {
        case text(String)
        case variable(String)
    }

    private(set) var pieces: [Piece] = []

    init(_ text: String) { pieces = text.isEmpty ? [] : [.text(text)] }
    init(stringLiteral text: String) { self.init(text) }
    init(variable name: String) { pieces = [.variable(name)] }

    static func + (left: ShellWord, right: ShellWord) -> ShellWord {
        var word = left
        word += right
        return word
    }

    static func += (word: inout ShellWord, more: ShellWord) {
        for piece in more.pieces {
            if case .text(let addition) = piece, case .text(var text)? = word.pieces.last {
                word.pieces.removeLast()
                text += addition
                word.pieces.append(.text(text))
            } else {
                word.pieces.append(piece)
            }
        }
    }

    /// The word as it is typed. An unset variable stops the command, rather than send an empty secret.
    var quoted: String {
        let texts = pieces.compactMap { if case .text(let text) = $0 { text } else { nil } }
        func hasOnly(_ marks: String) -> Bool {
            texts.allSatisfy { $0.utf8.allSatisfy { $0.isAlphanumeric || marks.utf8.contains($0) } }
        }
        if pieces.isEmpty { return "''" }
        if texts.count == pieces.count, hasOnly("-_") { return texts.joined() }
        let isOneString = texts.count < pieces.count && hasOnly(" -_.:;,=/?&%+@")
        let spelled = pieces.map { piece in
            switch piece {
            case .text(let text): isOneString ? text : Self.quoted(text)
            case .variable(let name): isOneString ? "${\(name):?}" : "\"${\(name):?}\""
            }
        }
        return isOneString ? "\"" + spelled.joined() + "\"" : spelled.joined()
    }

    /// A `printf` format that prints exactly `bytes`, and is itself plain ASCII.
    static func format(printing bytes: some Sequence<UInt8>) -> String {
        var format: [UInt8] = []
        for byte in bytes {
            // A leading dash would be read as an option.
            if (0x20..<0x7F).contains(byte), !"%\\'".utf8.contains(byte), byte != UInt8(ascii: "-") || !format.isEmpty {
                format.append(byte)
            } else {
                format += ("\\" + String(0o1000 + Int(byte), radix: 8).dropFirst()).utf8
            }
        }
        return "'" + String(decoding: format, as: UTF8.self) + "'"
    }

    /// Control characters are spelled out, since pasting them would type keys.
    private static func quoted(_ text: String) -> String {
        var result = "'"
        for scalar in text.unicodeScalars {
            if scalar == "'" {
                result += "'\\''"
            } else if scalar != "\n", scalar.isInvisible {
                result += "'\"$(printf \(format(printing: String(scalar).utf8)))\"'"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result + "'"
    }
}
