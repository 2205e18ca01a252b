import ExplorerScreen
import LibrettoPlumbing

extension Line {
    /// One line of JSON text in colour. It need not be valid, since it may be half typed.
    static func json(_ text: String) -> Line {
        var line = Line()
        for token in JSONTokens(text) {
            let style: Style =
                switch token.kind {
                case .key: .key
                case .string: .string
                case .number: .number
                case .word: .literal
                case .opening, .closing, .separator: .plain
                }
            line.append(token.text, style)
        }
        return line
    }

    /// The line with each occurrence of `term` standing out.
    func marking(_ term: SearchTerm?) -> Line {
        guard let term, !term.text.isEmpty, term.isFound(in: text) else { return self }
        let wanted = term.text.map { $0.lowercased() }
        var line = Line()
        for span in spans {
            var rest = span.text[...]
            while !rest.isEmpty {
                let isMatch = rest.lazy.map { $0.lowercased() }.starts(with: wanted)
                let part = rest.prefix(isMatch ? wanted.count : 1)
                line.append(String(part), isMatch ? Style.warning.bold.underlined : span.style)
                rest = rest[part.endIndex...]
            }
        }
        return line
    }
}
