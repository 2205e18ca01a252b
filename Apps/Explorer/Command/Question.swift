import ExplorerCatalog
import ExplorerSession
import LibrettoPlumbing

/// Asks the user on a terminal, and otherwise takes a line of standard input.
enum Question {
    private static let longestAnswer: Int = 64 << 10

    /// Text that is no secret. Without a terminal it has to come from `option`.
    static func ask(_ label: String, insteadOf option: Option) throws -> String {
        guard Console.input.isTerminal else {
            throw UsageError("This flow needs --\(option.rawValue) \(option.summary.value ?? "").")
        }
        try Console.errors.write(label + ": ")
        return try readLine(isEditing: false).trimmed
    }

    /// A secret, without echo. At the end of the input it is empty.
    static func askSecret(_ label: String) throws -> String {
        var original = termios()
        guard tcgetattr(Console.input.number, &original) == 0 else { return try readLine(isEditing: false) }
        // The terminal's own line editing would cut a long token short.
        var silent = original
        silent.c_lflag &= ~tcflag_t(ECHO | ICANON)
        tcsetattr(Console.input.number, TCSANOW, &silent)
        defer {
            tcsetattr(Console.input.number, TCSANOW, &original)
            try? Console.errors.write("\n")
        }
        try Console.errors.write(label + ": ")
        return try readLine(isEditing: true)
    }

    private static func readLine(isEditing: Bool) throws -> String {
        var line: [UInt8] = []
        reading: while Console.input.number >= 0, let byte = try Console.input.read(upTo: 1).first {
            switch byte {
            case UInt8(ascii: "\n"): break reading
            // Ctrl-D, Ctrl-U and the two forms of Backspace.
            case 0x04 where isEditing: break reading
            case 0x15 where isEditing: line = []
            case 0x08 where isEditing, 0x7F where isEditing:
                while let last = line.popLast(), UTF8.isContinuation(last) { continue }
            default: line.append(byte)
            }
            guard line.count <= longestAnswer else { throw UsageError("The line is longer than 64 KB.") }
        }
        if line.last == UInt8(ascii: "\r") { line.removeLast() }
        if line.starts(with: "\u{FEFF}".utf8) { line.removeFirst(3) }
        guard let text = String(validUTF8: line) else { throw UsageError("The line is not UTF-8.") }
        return text
    }
}
