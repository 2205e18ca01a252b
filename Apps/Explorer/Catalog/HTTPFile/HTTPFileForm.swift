import LibrettoPlumbing

/// A form that a `.http` file spells out, as in `user = ada &` with a field on each line.
enum HTTPFileForm {
    /// The body: without the spaces around names and values, and with escapes for what a form cannot hold.
    static func text(of lines: [HTTPFileText.Line]) throws(HTTPFileText.Fault) -> String {
        let written = lines.map(\.text.stripped).joined()
        // Some servers take JSON under a form's type.
        if Template(saved: written).json != nil { return written }
        for line in lines {
            guard let mark = ["&", "=", "+"].first(where: { line.text.containsBytes(of: "%" + $0) }) else { continue }
            let escape = PercentEncoding.strict.escape(mark)
            throw HTTPFileText.Fault(
                line: line.number,
                message: "Editors read %\(mark) in two ways. Write \(escape) for \(mark), or %25 for a percent sign.")
        }
        let fields = written.piecesOutsideVariables(between: "&").map { field in
            let (name, value) = field.cutOutsideVariables(at: "=")
            return name.stripped + (value.map { "=" + $0.stripped } ?? "")
        }
        return PlaceholderText(fields.joined(separator: "&"), braces: 2).filled(literal: PercentEncoding.form.escape) {
            _ in nil
        }
    }
}
