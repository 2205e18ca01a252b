import ExplorerCatalog
import ExplorerScreen
import LibrettoPlumbing

/// The Markdown of a description, as far as it helps on a terminal.
enum Prose {
    /// The text after an empty line, or nothing if there is none.
    static func paragraphs(_ text: String) -> [Line] { text.trimmed.isEmpty ? [] : [""] + lines(text) }

    /// The start of the text on one line, without its marks.
    static func sentence(_ text: String) -> String {
        lines(text.prefix(columns: 1000)).map(\.text).filter { !$0.isEmpty }.joined(separator: " ")
    }

    static func lines(_ text: String, indent: Int = 0, style: Style = .plain) -> [Line] {
        var lines: [Line] = []
        var isCode = false
        var continuesParagraph = false
        let margin = Line(String(repeating: " ", count: indent))
        let source = Markup.removed(from: text.prefix(columns: 20_000)).trimmed + (text.columns > 20_000 ? "…" : "")
        for raw in source.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
            let words = raw.trimmed
            let isProse = words.prefix(1).contains { $0.isLetter || "`([\"".contains($0) } && !words.hasPrefix("```")
            if words.hasPrefix("```") {
                isCode.toggle()
            } else if isCode {
                lines.append(margin + Line(String(raw), .literal))
            } else if words.hasPrefix("#") {
                lines.append(margin + Line(words.drop { $0 == "#" }.trimmed, .heading))
            } else if isProse, continuesParagraph {
                lines[lines.count - 1] += inline(" " + words, style)
            } else if !words.isEmpty || lines.last != margin {
                lines.append(margin + inline(words, style))
            }
            continuesParagraph = isProse && !isCode
        }
        return source.isEmpty ? [] : lines
    }

    /// Shows `code` in colour.
    private static func inline(_ text: String, _ style: Style) -> Line {
        let parts = text.split(separator: "`", omittingEmptySubsequences: false)
        guard parts.count % 2 == 1 else { return Line(text, style) }
        var line = Line()
        for (index, part) in parts.enumerated() {
            line.append(String(part), index % 2 == 1 ? .literal : style)
        }
        return line
    }
}
