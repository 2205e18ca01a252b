import Libretto
import LibrettoPlumbing

extension NetworkResponse {
    /// The file name in `Content-Disposition`, made safe: it stays in the current folder, and is neither hidden nor
    /// taken for an option.
    var suggestedFileName: String? {
        guard let header = headers["Content-Disposition"] else { return nil }
        let parameters = Self.parameters(in: header)
        // RFC 8187 writes the charset, the language and the escaped name with apostrophes between them.
        let extended = parameters["filename*"]?.pieces(between: "'").last.flatMap {
            PercentEncoding.unescapeExactly($0)
        }
        guard let name = (extended ?? parameters["filename"])?.split(whereSeparator: "/\\".contains).last else {
            return nil
        }
        var safe = String(name.unicodeScalars.filter { !$0.isInvisible }).drop { ".-~ ".contains($0) }.suffix(200)
        while safe.utf8.count > 200 { safe.removeFirst() }
        let result = safe.drop { ".-~ ".contains($0) }.trimmed
        return result.isEmpty ? nil : result
    }

    private static func parameters(in header: String) -> [String: String] {
        var pieces = [""]
        var isQuoted = false
        var isEscaped = false
        for character in header {
            if !isEscaped, character == "\"" {
                isQuoted.toggle()
            } else if !isQuoted, character == ";" {
                pieces.append("")
            } else if isEscaped || !isQuoted || character != "\\" {
                pieces[pieces.count - 1].append(character)
            }
            isEscaped = !isEscaped && isQuoted && character == "\\"
        }
        let pairs = pieces.map { $0.cut(at: "=") }.map { ($0.head.trimmed.lowercased(), $0.tail?.trimmed ?? "") }
        return Dictionary(pairs) { first, _ in first }
    }
}
