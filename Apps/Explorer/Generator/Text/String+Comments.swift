import LibrettoPlumbing

extension String {
    private static let commentWidth: Int = 104

    /// A description's text as a documentation comment.
    var documentation: [String] { Markup.markdown(from: self).comment() }

    /// The whole text as the lines of a comment that nothing in it can end. Long lines of prose are folded.
    func comment(_ marker: String = "///") -> [String] {
        var lines: [String] = []
        var isCode = false
        for line in split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.printable) {
            if line.hasPrefix("```") { isCode.toggle() }
            if line.isEmpty {
                if isCode || lines.last?.isEmpty == false { lines.append("") }
            } else if isCode || line.hasPrefix("|") || line.hasPrefix("    ") {
                lines.append(line)
            } else {
                lines += line.folded
            }
        }
        while lines.last == "" { lines.removeLast() }
        return lines.map { $0.isEmpty ? marker : marker + " " + $0 }
    }

    private var folded: [String] {
        guard utf8.count > Self.commentWidth else { return [self] }
        var lines: [String] = []
        for word in pieces(between: " ") {
            if let last = lines.last, last.utf8.count + word.utf8.count < Self.commentWidth {
                lines[lines.count - 1] += " " + word
            } else if !word.isEmpty {
                lines.append(word)
            }
        }
        return lines
    }
}

extension Substring {
    /// With a space for each control character, and no space at its end.
    fileprivate var printable: String {
        var scalars = unicodeScalars.map { $0.isInvisible ? " " : $0 }
        while scalars.last == " " { scalars.removeLast() }
        return String(String.UnicodeScalarView(scalars))
    }
}

extension [[String]] {
    /// These comments as the paragraphs of one.
    var paragraphs: [String] { [String](filter { !$0.isEmpty }.joined(separator: ["///"])) }
}
