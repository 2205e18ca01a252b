import ExplorerScreen
import Libretto
import LibrettoPlumbing

/// Prints a body: exactly into a pipe, and fit to read on a terminal.
enum BodyDisplay {
    static func print(_ response: NetworkResponse) throws {
        guard Console.output.isTerminal else { return try Console.output.write(response.body) }
        guard !response.body.isEmpty else { return }
        if let json = try? JSON(parsing: response.body) {
            let text = json.text(indented: true).visible(keepingLineBreaks: true)
            try Console.output.write((Console.usesColour ? coloured(text) : Data(text.utf8)) + [0x0A])
        } else if let text = try? response.decode(String.self), !text.utf8.contains(0) {
            try Console.output.write(text.visible(keepingLineBreaks: true) + (text.utf8.last == 0x0A ? "" : "\n"))
        } else {
            Console.note(
                "The body is \(ByteSize.rounded(response.body.count)) of binary data. Save it with -o FILE.")
        }
    }

    /// Keys blue, strings green and other scalars magenta: the three that read on both light and dark.
    private static func coloured(_ text: String) -> Data {
        let bytes = Array(text.utf8)
        let (quote, punctuation) = (UInt8(ascii: "\""), Array("{}[]:, \n".utf8))
        var result: [UInt8] = []
        var start = 0
        while start < bytes.count {
            var end = start + 1
            var colour: String?
            if bytes[start] == quote {
                while end < bytes.count, bytes[end] != quote { end += bytes[end] == UInt8(ascii: "\\") ? 2 : 1 }
                end = min(end + 1, bytes.count)
                colour = end < bytes.count && bytes[end] == UInt8(ascii: ":") ? "\u{1B}[1;34m" : "\u{1B}[32m"
            } else if !punctuation.contains(bytes[start]) {
                while end < bytes.count, !punctuation.contains(bytes[end]) { end += 1 }
                colour = "\u{1B}[35m"
            }
            if let colour { result += colour.utf8 }
            result += bytes[start..<end]
            if colour != nil { result += "\u{1B}[0m".utf8 }
            start = end
        }
        return Data(result)
    }
}
