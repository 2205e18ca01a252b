import Libretto

extension UInt8 {
    var isDigit: Bool { (0x30...0x39).contains(self) }
    var isUppercase: Bool { (0x41...0x5A).contains(self) }
    var isLowercase: Bool { (0x61...0x7A).contains(self) }
    var isAlphanumeric: Bool { isDigit || isUppercase || isLowercase }
}

extension Unicode.Scalar {
    /// Whether it could drive a terminal, end a line, or make code read as other than it runs.
    var isInvisible: Bool {
        [.control, .format, .lineSeparator, .paragraphSeparator].contains(properties.generalCategory)
    }

    /// Whether it is a letter or an ASCII digit, all of which Swift allows in a name.
    fileprivate var isInWord: Bool {
        ("0"..."9").contains(self)
            || [.uppercaseLetter, .lowercaseLetter, .otherLetter].contains(properties.generalCategory)
    }
}

extension String {
    /// The words of a name in any style: `X-API-Key`, `xAPIKey` and `x_api_key` have the same three.
    var words: [String] {
        Array(unicodeScalars.prefix(200)).split { !$0.isInWord }.flatMap { run -> [String] in
            var words: [String] = [""]
            for index in run.indices {
                if index > run.startIndex, run[index].properties.isUppercase {
                    let rest = run[(index + 1)...].prefix(while: \.properties.isLowercase)
                    // The last capital of `URLPath` starts a word, and that of `IDs` does not.
                    if !run[index - 1].properties.isUppercase || !(rest.isEmpty || rest == ["s"]) { words.append("") }
                }
                words[words.count - 1].unicodeScalars.append(run[index])
            }
            return words
        }
    }

    /// The text around the first `separator`, found by bytes so that a combining mark cannot hide it.
    func divided(at separator: String) -> (head: String, tail: String?) {
        let bytes = Array(utf8)
        guard let found = bytes.firstRange(of: Array(separator.utf8)) else { return (self, nil) }
        return (
            String(decoding: bytes[..<found.lowerBound], as: UTF8.self),
            String(decoding: bytes[found.upperBound...], as: UTF8.self)
        )
    }

    func pieces(between separator: Unicode.Scalar) -> [String] {
        unicodeScalars.split(separator: separator, omittingEmptySubsequences: false).map { String(Substring($0)) }
    }

    /// The text without its percent escapes, or `nil` if that is not UTF-8.
    func unescaped(plusIsSpace: Bool = true) -> String? {
        var (result, rest) = ([UInt8](), ArraySlice(utf8))
        while let byte = rest.popFirst() {
            if byte == 0x25, rest.count >= 2, rest.prefix(2).allSatisfy(\.isAlphanumeric),
                let code = UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16)
            {
                result.append(code)
                rest = rest.dropFirst(2)
            } else {
                result.append(byte == 0x2B && plusIsSpace ? 0x20 : byte)
            }
        }
        return String(validating: result, as: UTF8.self)
    }
}
