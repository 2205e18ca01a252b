import LibrettoPlumbing

/// Tells the words that an API's author chose from the ids and addresses of its users, by their look.
enum DataLook {
    /// The words that a number follows in a member's name, as in `line2` and `sha256`.
    private static let numberedWords: Set<String> = [
        "address", "alpha", "base", "crc", "field", "http", "int", "ip", "ipv", "iso", "last", "level", "line", "md",
        "oauth", "phone", "sha", "street", "uint", "utf", "value",
    ]

    /// - Parameter isInRecord: Whether it stands beside described members. Only there is `a.b` or `größe` likelier a
    ///   member's name than a host's or a person's.
    static func isMemberName(_ key: String, isInRecord: Bool) -> Bool {
        let word = key.drop { "@$_".contains($0) }
        let marks = isInRecord || key.hasPrefix("@") ? "_-." : "_-"
        guard word.first?.isLetter == true, word.count <= 60, isInRecord || word.allSatisfy(\.isASCII),
            word.allSatisfy({ $0.isLetter || $0.isNumber || marks.contains($0) })
        else { return false }
        let pieces = pieces(of: key)
        return !pieces.contains(where: looksRandom) && key.utf8.count(where: \.isDigit) <= 3
            && pieces.flatMap { $0.asciiWords() }.allSatisfy(isWordOfName)
    }

    /// Whether a value is an address or an id, such as a UUID.
    static func isData(_ text: String) -> Bool {
        text.containsBytes(of: "@") || text.containsBytes(of: "://") || text.utf8.count(where: \.isDigit) > 8
            || pieces(of: text).contains(where: looksRandom)
    }

    private static func pieces(of text: String) -> [String] {
        text.split { !$0.isLetter && !$0.isNumber }.map(String.init)
    }

    private static func isWordOfName(_ word: String) -> Bool {
        let letters = String(word.prefix(while: \.isLetter))
        return letters == word || letters.count == 1 || numberedWords.contains(letters)
    }

    /// Letters and digits take turns, or capitals start several runs that cannot be spoken.
    private static func looksRandom(_ piece: String) -> Bool {
        let turns = zip(piece.utf8, piece.utf8.dropFirst()).count { $0.isDigit != $1.isDigit }
        let words = piece.asciiWords(keepingDigits: false)
        let unspeakable = words.count { !$0.contains(where: "aeiouy".contains) }
        return turns > 2 || (words.count > 2 && unspeakable > 1)
    }
}
