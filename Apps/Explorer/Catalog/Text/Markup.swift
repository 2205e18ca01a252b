/// The HTML and the Markdown marks in a description, which a terminal cannot draw.
public enum Markup {
    /// What stands for each opening and closing tag. Anything else between angle brackets, such as `<token>`, is text.
    private static let tags: [String: (open: String, close: String)] = {
        var tags = ["br": ("\n", ""), "li": ("\n- ", ""), "code": ("`", "`"), "td": ("", " "), "th": ("", " ")]
        for name in ["p", "div", "ul", "ol", "pre", "table", "h1", "h2", "h3", "h4"] { tags[name] = ("\n\n", "\n\n") }
        for name in ["a", "b", "i", "em", "strong", "span", "img", "thead", "tbody"] { tags[name] = ("", "") }
        tags["tr"] = ("\n\n", "")
        return tags
    }()

    private static let marks: KeyValuePairs<String, String> = [
        "**": "", "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": "\"", "&#39;": "'", "&nbsp;": " ",
    ]

    /// What is between backticks stays as it is.
    public static func removed(from text: String) -> String { replacing(mark(startingAt:), in: text) }

    /// The text as Markdown: without the tags that only lay it out, but with its links and its emphasis.
    public static func markdown(from text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "<")) else { return text }
        let links = ["<a ", "</a>", "<img "]
        return replacing(
            { $0.first != "<" || links.contains(where: $0.hasPrefix) ? nil : mark(startingAt: $0) }, in: text)
    }

    private static func replacing(_ mark: (Substring) -> (replacement: String, length: Int)?, in text: String) -> String
    {
        var result = ""
        var rest = text[...]
        var isCode = false
        while let first = rest.first {
            if first == "`" { isCode.toggle() }
            if !isCode, let (replacement, length) = mark(rest) {
                result += replacement
                rest = rest.dropFirst(length)
            } else {
                result.append(first)
                rest = rest.dropFirst()
            }
        }
        return result
    }

    private static func mark(startingAt text: Substring) -> (replacement: String, length: Int)? {
        switch text.first {
        case "<":
            let isClosing = text.hasPrefix("</")
            let name = text.dropFirst(isClosing ? 2 : 1).prefix(8).prefix { !" />".contains($0) }
            guard let tag = tags[name.lowercased()], let end = text.prefix(500).firstIndex(of: ">") else { return nil }
            return (isClosing ? tag.close : tag.open, text[...end].count)
        case "[":
            let label = text.dropFirst().prefix(200).prefix { $0 != "]" && $0 != "[" }
            let target = text[label.endIndex...].prefix(500)
            guard target.hasPrefix("]("), let end = target.firstIndex(of: ")") else { return nil }
            return (removed(from: String(label)), text[...end].count)
        case "&", "*":
            return marks.first { text.hasPrefix($0.key) }.map { ($0.value, $0.key.count) }
        default:
            return nil
        }
    }
}
