/// Text as the inside of a JSON string or of an XML element.
public enum Escaping {
    /// With an escape for each quote, backslash and control character. With `asASCII`, also for all beyond ASCII.
    public static func json(_ text: String, asASCII: Bool = false) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            if "\"\\\n\r\t".unicodeScalars.contains(scalar) {
                result += scalar.escaped(asASCII: true)
            } else if scalar.value < 0x20 || (asASCII && !scalar.isASCII) {
                for unit in scalar.utf16 { result += "\\u" + String(0x10000 + Int(unit), radix: 16).dropFirst() }
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// With an entity for each mark that could end an element or an attribute.
    public static func xml(_ text: String) -> String {
        let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")]
        return entities.reduce(text) { $0.replacingScalars($1.0, with: $1.1) }
    }
}
