import LibrettoPlumbing

extension SpannedText {
    /// A key or a plain value of JSON.
    public struct JSONLeaf {
        /// The keys and indices that lead to the value.
        public let path: [String]
        /// The token, which is the last key of `path` or the value there.
        public let token: JSONTokens.Token
        /// The token's bytes, with their secrets.
        public let spans: SpannedText
    }

    /// The leaves of valid JSON that hold a secret.
    public var secretLeaves: [JSONLeaf] { hasSecrets ? leaves { !marks(touching: $0).isEmpty } : [] }

    /// Valid JSON, with the secrets that `leaves` had at the same paths before it was edited.
    public func keepingSecrets(of leaves: [JSONLeaf]) -> SpannedText {
        guard !leaves.isEmpty else { return self }
        let byPath = Dictionary(grouping: leaves, by: \.path)
        let kept = self.leaves { _ in true }.compactMap { leaf in
            let same = byPath[leaf.path]?.last { $0.token.kind == leaf.token.kind }
            return same.flatMap { $0.token.content == leaf.token.content ? (leaf.token.bytes.indices, $0.spans) : nil }
        }
        return replacing(kept)
    }

    private func leaves(where isWanted: (Range<Int>) -> Bool) -> [JSONLeaf] {
        var leaves: [JSONLeaf] = []
        var path: [String] = []
        // For each open array, how many elements have begun. An object has `nil`.
        var counts: [Int?] = []
        for token in JSONTokens(text) where token.kind != .separator {
            if token.kind == .closing {
                _ = (path.popLast(), counts.popLast())
                continue
            }
            if case let count?? = counts.last {
                path[path.count - 1] = String(count)
                counts[counts.count - 1] = count + 1
            } else if token.kind == .key, !path.isEmpty {
                path[path.count - 1] = token.content
            }
            if token.kind == .opening {
                path.append("")
                counts.append(token.bytes.first == UInt8(ascii: "[") ? 0 : nil)
            } else if isWanted(token.bytes.indices) {
                leaves.append(JSONLeaf(path: path, token: token, spans: self[token.bytes.indices]))
            }
        }
        return leaves
    }
}

extension SpannedText.JSONLeaf {
    /// Its text without quotes and escapes, with its secrets.
    public var content: SpannedText {
        guard token.kind == .key || token.kind == .string else { return spans }
        return spans[1..<spans.data.count - 1].escaped(by: \.unescapedFromJSON)
    }

    /// The same leaf in a document that has this one's at `prefix`.
    public func moved(below prefix: [String]) -> Self { Self(path: prefix + path, token: token, spans: spans) }
}

extension JSONTokens.Token {
    /// A string or a key without its quotes and escapes, and any other token as it is.
    public var content: String {
        guard kind == .key || kind == .string else { return text }
        return String(decoding: bytes[contentRange], as: UTF8.self).unescapedFromJSON
    }

    /// The offsets of its bytes, without any quotes.
    var contentRange: Range<Int> {
        (kind == .key || kind == .string) ? bytes.dropFirst().dropLast().indices : bytes.indices
    }
}
