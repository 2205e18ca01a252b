import LibrettoPlumbing

extension String {
    /// The text as a Swift string literal.
    var literal: String { "\"" + escapedForLiteral + "\"" }

    var escapedForLiteral: String {
        var result = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "\"", "\\": result += "\\\(scalar)"
            case "\n": result += "\\n"
            case _ where scalar.isInvisible: result += "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// A member's name in lower camel case. It may still be a keyword, or taken.
    var memberName: String {
        let words = wordsWithSign
        let name = (words.prefix(1).map { $0.lowercased() } + words.dropFirst().map(\.capitalizedWord)).joined()
        if name.isEmpty { return "value" }
        return name.startsWithDigit ? "_" + name : name
    }

    var startsWithDigit: Bool { utf8.first?.isDigit ?? false }

    /// A type's name in upper camel case, so that it never is the name of a member too.
    var typeName: String {
        let name = wordsWithSign.map(\.capitalizedWord).joined()
        if let first = name.unicodeScalars.first, first.properties.isUppercase { return name }
        return "Model" + name
    }

    /// What one of a list of this name is called.
    var singular: String {
        if hasSuffix("ies"), !hasSuffix("eries") || hasSuffix("ueries") { return dropLast(3) + "y" }
        if ["sses", "xes", "ches", "shes", "tuses"].contains(where: hasSuffix) { return String(dropLast(2)) }
        let isPlural = hasSuffix("s") && !["ss", "us", "is", "ies"].contains(where: hasSuffix) && count > 2
        return isPlural ? String(dropLast()) : self + "Item"
    }

    /// The words, with a leading sign as one of them, so that `+1` and `-1` get different names.
    private var wordsWithSign: [String] {
        switch unicodeScalars.first {
        case "+": ["plus"] + words
        case "-": ["minus"] + words
        default: words
        }
    }

    private var capitalizedWord: String {
        if ["id", "url", "api", "uuid", "http", "json", "html"].contains(lowercased()) { return uppercased() }
        let rest = String(Substring(unicodeScalars.dropFirst()))
        let first = unicodeScalars.first.map { String($0).uppercased() } ?? ""
        // A few letters have a capital that is written with a combining mark.
        return (first + (rest == rest.uppercased() ? rest.lowercased() : rest)).words.joined()
    }
}

extension [String] {
    var indented: [String] { map { $0.isEmpty ? $0 : "    " + $0 } }

    /// `head { … }` around groups of lines, with an empty line between groups.
    static func block(_ head: String, _ groups: [[String]]) -> [String] {
        let body = [String](groups.filter { !$0.isEmpty }.joined(separator: [""]))
        return body.isEmpty ? [head + " {}"] : [head + " {"] + body.indented + ["}"]
    }

    /// A call or a collection literal: on one line if it is short, and otherwise one element a line.
    static func list(_ opening: String, _ elements: [[String]], _ closing: String) -> [String] {
        if elements.allSatisfy({ $0.count == 1 }) {
            let line = opening + elements.map { $0[0] }.joined(separator: ", ") + closing
            if line.count <= 90 || elements.isEmpty { return [line] }
        }
        let lines = elements.enumerated().flatMap { index, element in
            element.wrapped("", index == elements.count - 1 ? "" : ",")
        }
        return [opening] + lines.indented + [closing]
    }

    static func dictionary(_ entries: [(key: String, value: [String])]) -> [String] {
        // A repeated key would trap.
        let lines = entries.unique(by: \.key).map { $0.value.wrapped($0.key.literal + ": ") }
        return lines.isEmpty ? ["[:]"] : list("[", lines, "]")
    }

    static func computed(_ declaration: String, _ value: [String]) -> [String] {
        value.count == 1 && declaration.count + value[0].count < 110
            ? ["\(declaration) { \(value[0]) }"] : block(declaration, [value])
    }

    func wrapped(_ prefix: String, _ suffix: String = "") -> [String] {
        guard !isEmpty else { return [prefix + suffix] }
        var lines = self
        lines[0] = prefix + lines[0]
        lines[count - 1] += suffix
        return lines
    }
}

extension [[String]] {
    /// A file's text, with an empty line between these groups of lines.
    var sourceText: String { map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n") }
}
