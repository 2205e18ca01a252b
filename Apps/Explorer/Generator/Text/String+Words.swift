import LibrettoPlumbing

extension Unicode.Scalar {
    /// Whether it is a letter or an ASCII digit, all of which Swift allows in a name.
    fileprivate var isInWord: Bool {
        if isASCII { return UInt8(value).isAlphanumeric }
        return [.uppercaseLetter, .lowercaseLetter, .otherLetter].contains(properties.generalCategory)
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
                    let followsCapital = run[index - 1].properties.isUppercase
                    let continuesAcronym = followsCapital && (rest.isEmpty || rest == ["s"])
                    if !continuesAcronym { words.append("") }
                }
                words[words.count - 1].unicodeScalars.append(run[index])
            }
            return words
        }
    }
}
