/// Why a document was refused, and where. It never holds the document's own text, which may be secret.
struct Flaw: Error {
    enum Reason {
        case expected(StaticString)
        case badEncoding(String)
        case tooDeep(limit: Int)
        case trailingText, controlCharacter, badEscape, tooLarge
    }

    let reason: Reason
    let offset: Int

    init(_ reason: Reason, at offset: Int) {
        self.reason = reason
        self.offset = offset
    }

    /// The error to report. Lines and columns count from 1, and a column is a Unicode scalar.
    func error(in text: Bytes) -> DecodingError {
        var (line, column) = (1, 1)
        for byte in text.prefix(offset) {
            if byte == 0x0A { (line, column) = (line + 1, 1) } else if byte & 0xC0 != 0x80 { column += 1 }
        }
        let place = "line \(line), column \(column)"
        let invalid = "The text is not valid JSON at \(place): "
        let description =
            switch reason {
            case .expected(let what):
                invalid + "expected \(what)" + (offset < text.count ? "." : ", but the text ends.")
            case .badEncoding(let name): invalid + "the bytes are not \(name)."
            case .trailingText: invalid + "more text follows the value."
            case .controlCharacter: invalid + "a string holds a control character that is not escaped."
            case .badEscape: invalid + "a string holds a malformed escape."
            case .tooDeep(let limit): "The JSON is nested deeper than the limit of \(limit) (maxDepth) at \(place)."
            case .tooLarge: "The JSON is past the limit of 2 GB, or of \(Node.maxCount) values in one container."
            }
        return .dataCorrupted(DecodingError.Context(codingPath: [], debugDescription: description))
    }
}
