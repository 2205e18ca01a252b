/// The rule of `JSONDecoder.KeyDecodingStrategy.convertFromSnakeCase`.
enum SnakeCase {
    /// Underscores at either end stay. A single word stays as it is; of several, the first is put in lower case and
    /// the others are capitalized.
    static func camelCased(_ key: String) -> String {
        guard let first = key.firstIndex(where: { $0 != "_" }), let last = key.lastIndex(where: { $0 != "_" }) else {
            return key
        }
        let words = key[first...last].split(separator: "_")
        guard words.count > 1 else { return key }
        let joined = words[0].lowercased() + words.dropFirst().map(capitalized).joined()
        return key[..<first] + joined + key[last...].dropFirst()
    }

    private static func capitalized(_ word: Substring) -> String {
        var result = ""
        var followsLetter = false
        for scalar in word.unicodeScalars {
            let properties = scalar.properties
            result += followsLetter ? properties.lowercaseMapping : properties.titlecaseMapping
            // Unicode lets a word run on across a full stop or a colon, but Foundation does not.
            let isSeparator = properties.generalCategory == .otherPunctuation && scalar != "'"
            if isSeparator || !properties.isCaseIgnorable { followsLetter = properties.isCased }
        }
        return result
    }

    /// The first member whose key converts to `name`, among members whose keys are plain ASCII.
    @inline(__always)
    static func find(
        _ name: Bytes, among members: UnsafePointer<Node>, count: Int, source: UnsafePointer<UInt8>
    ) -> UnsafePointer<Node>? {
        let wanted = Keys.fingerprint(name) & Keys.caseBlindBits
        var member = members
        let end = members + 2 &* count
        while member != end {
            if member.pointee.link & Keys.caseBlindBits == wanted,
                converts(member.pointee.content(in: source), to: name)
            {
                return member + 1
            }
            member += 2
        }
        return nil
    }

    /// `camelCased` for ASCII, comparing as it goes so that no string is made.
    private static func converts(_ key: Bytes, to name: Bytes) -> Bool {
        let underscore = UInt8(ascii: "_")
        // Conversion drops an underscore or changes nothing.
        guard key.count > name.count else { return key.hasSameBytes(as: name) && !hasSeveralWords(key) }
        var (first, end) = (0, key.count)
        while first < end, key[first] == underscore { first &+= 1 }
        while first < end, key[end &- 1] == underscore { end &-= 1 }
        var (position, matched) = (0, 0)
        var (isFirstWord, followsLetter) = (true, false)
        while position < key.count {
            var byte = key[position]
            position &+= 1
            if byte == underscore, position > first, position <= end {
                (isFirstWord, followsLetter) = (false, false)
                continue
            }
            if (byte | 0x20) &- 0x61 < 26 {
                byte = isFirstWord || followsLetter ? byte | 0x20 : byte & ~0x20
                followsLetter = true
            } else if !isCaseIgnorable(byte) {
                followsLetter = false
            }
            guard matched < name.count, name[matched] == byte else { return false }
            matched &+= 1
        }
        return matched == name.count
    }

    private static func hasSeveralWords(_ key: Bytes) -> Bool {
        var position = 0
        while position < key.count, key[position] == 0x5F { position &+= 1 }
        while position < key.count, key[position] != 0x5F { position &+= 1 }
        while position < key.count, key[position] == 0x5F { position &+= 1 }
        return position < key.count
    }

    private static func isCaseIgnorable(_ byte: UInt8) -> Bool {
        byte == 0x27 || byte == 0x5E || byte == 0x60
    }
}
