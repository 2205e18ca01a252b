import LibrettoPlumbing

/// Writes JSON as YAML in block style, which versions 1.1 and 1.2 read alike.
enum YAMLWriter {
    /// The words that YAML 1.1 takes for a boolean or for null.
    private static let reserved: Set<String> = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]

    static func lines(of json: JSON) -> [String] {
        guard json.count > 0 else { return [scalar(json)] }
        let items = json.elements.flatMap { element in
            lines(of: element).enumerated().map { ($0 == 0 ? "- " : "  ") + $1 }
        }
        return items
            + json.members.flatMap { key, value in
                let name = scalar(JSON(key)) + ":"
                return value.count == 0 ? [name + " " + scalar(value)] : [name] + lines(of: value).map { "  " + $0 }
            }
    }

    private static func scalar(_ json: JSON) -> String {
        guard let text = json.string else { return json.text() }
        let bytes = text.utf8
        guard bytes.allSatisfy({ (0x20..<0x7F).contains($0) }) else { return "\"" + escaped(text) + "\"" }
        let startsPlainly = bytes.first?.isLetter == true || text.hasPrefix("$")
        let hasMark = [": ", " #"].contains(where: text.containsBytes) || text.hasSuffix(":") || text.hasSuffix(" ")
        if startsPlainly, !hasMark, !reserved.contains(text.lowercased()) { return text }
        return "'" + text.replacingScalars("'", with: "''") + "'"
    }

    /// JSON's escapes, and more for what YAML takes for a line break or does not allow.
    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { scalar in
            let isUnsafe =
                (0x7F...0x9F).contains(scalar.value) || [0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
            return isUnsafe ? "\\u" + scalar.hexDigits : Escaping.json(String(scalar))
        }.joined()
    }
}
