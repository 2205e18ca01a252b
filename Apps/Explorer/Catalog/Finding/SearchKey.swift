import LibrettoPlumbing

/// An endpoint's text in lower case, ready to be searched at each key press.
struct SearchKey: Sendable {
    let method: [UInt8]
    private let path: [UInt8]
    private let summary: [UInt8]
    private let names: [UInt8]

    init(_ endpoint: Endpoint) {
        method = Array(endpoint.method.rawValue.lowercased().utf8)
        path = Array(endpoint.path.lowercased().utf8)
        summary = Array(endpoint.summary.prefix(200).lowercased().utf8)
        names = Array(([endpoint.operationID ?? ""] + endpoint.tags).joined(separator: " ").lowercased().utf8)
    }

    /// Higher is better, and `nil` if a word does not match. Of equal matches, the shorter path wins.
    func score(_ words: [[UInt8]]) -> Int? {
        var total = 0
        for word in words {
            guard let score = score(word) else { return nil }
            total += score
        }
        return total * 1000 - min(path.count, 999)
    }

    private func score(_ word: [UInt8]) -> Int? {
        if word == method { return 200 }
        let substringScores = [
            Self.substringScore(of: word, in: path).map { $0 + 10 },
            Self.substringScore(of: word, in: summary),
            Self.substringScore(of: word, in: names),
        ]
        if let best = substringScores.compactMap({ $0 }).max() { return best }
        if method.starts(with: word) { return 50 }
        if let gaps = Self.gaps(word, in: path) { return max(40 - gaps, 2) }
        // Most short words can be spelled from a sentence, so there the letters must stand close together.
        guard let gaps = Self.gaps(word, in: summary), gaps <= word.count else { return nil }
        return 1
    }

    /// The score of `word` as an unbroken run: more at the start of a word, and most as a whole word.
    private static func substringScore(of word: [UInt8], in text: [UInt8]) -> Int? {
        func isEdge(_ index: Int) -> Bool { !text.indices.contains(index) || !text[index].isLowercase }
        var best: Int?
        for start in 0..<max(text.count - word.count + 1, 0) where text[start] == word[0] {
            guard text[start..<start + word.count].elementsEqual(word) else { continue }
            let score =
                switch (isEdge(start - 1), isEdge(start + word.count)) {
                case (true, true): 100
                case (true, false): 80
                case (false, _): 60
                }
            best = max(best ?? 0, score)
        }
        return best
    }

    /// The fewest other letters between those of `word`, if `text` has them all in order.
    private static func gaps(_ word: [UInt8], in text: [UInt8]) -> Int? {
        var best: Int?
        for start in text.indices where text[start] == word[0] {
            var matched = 0
            var end = start
            while matched < word.count, end < text.count {
                if text[end] == word[matched] { matched += 1 }
                end += 1
            }
            guard matched == word.count else { break }
            best = min(best ?? .max, end - start - word.count)
        }
        return best
    }
}
