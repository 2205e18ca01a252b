extension Catalog {
    /// The endpoints that match every word of `query`, best first. An empty query gives them all, in order.
    ///
    /// A word matches the method, part of the path, summary, operationId or tags, or letters of the path or summary
    /// in order. A word that is a method, such as `post`, keeps to that method if any match has it.
    public func search(_ query: String) -> [Endpoint] {
        let words = query.lowercased().split(whereSeparator: \.isWhitespace).map { Array($0.utf8) }
        guard !words.isEmpty else { return endpoints }
        var matches = searchKeys.value.enumerated().compactMap { index, key in
            key.score(words).map { (index: index, score: $0, hasMethod: words.contains(key.method)) }
        }
        if words.count > 1, matches.contains(where: \.hasMethod) { matches.removeAll { !$0.hasMethod } }
        return matches.sorted { $0.score > $1.score }.map { endpoints[$0.index] }
    }
}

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
        let whole = [Self.run(word, in: path).map { $0 + 10 }, Self.run(word, in: summary), Self.run(word, in: names)]
        if let best = whole.compactMap({ $0 }).max() { return best }
        if method.starts(with: word) { return 50 }
        if let gaps = Self.gaps(word, in: path) { return max(40 - gaps, 2) }
        // Most short words can be spelled from a sentence, so there the letters must stand close together.
        return Self.gaps(word, in: summary).flatMap { $0 <= word.count ? 1 : nil }
    }

    /// The score of `word` as an unbroken run: more at the start of a word, and most as a whole word.
    private static func run(_ word: [UInt8], in text: [UInt8]) -> Int? {
        func isEdge(_ index: Int) -> Bool { !text.indices.contains(index) || !(0x61...0x7A).contains(text[index]) }
        var best: Int?
        for start in 0..<max(text.count - word.count + 1, 0) where text[start] == word[0] {
            guard text[start..<start + word.count].elementsEqual(word) else { continue }
            best = max(best ?? 0, isEdge(start - 1) ? (isEdge(start + word.count) ? 100 : 80) : 60)
        }
        return best
    }

    /// The fewest other letters between those of `word`, if `text` has them all in order.
    private static func gaps(_ word: [UInt8], in text: [UInt8]) -> Int? {
        var best: Int?
        for start in text.indices where text[start] == word[0] {
            var (matched, end) = (0, start)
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
