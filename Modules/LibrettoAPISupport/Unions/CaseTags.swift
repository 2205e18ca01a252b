/// The discriminators of one case, which an object of that case is checked against as it is encoded.
final class CaseTags: Sendable {
    private let tags: [UnionTag]
    /// The values of every case, by key.
    private let known: [String: Set<String>]
    /// A bit for each of `tags`.
    let allBits: UInt64

    init(_ tags: [UnionTag], among known: [String: Set<String>]) {
        self.tags = tags
        self.known = known
        allBits = tags.indices.reduce(0) { $0 | 1 << $1 }
    }

    func tags(among bits: UInt64) -> [UnionTag] { tags.indices.filter { bits & (1 << $0) != 0 }.map { tags[$0] } }

    /// The bit of the discriminator that has this key, or 0. It throws if `text`, its value, names another case.
    @inline(__always)
    func check(_ key: String, text: () throws -> String?) throws -> UInt64 {
        guard let index = tags.firstIndex(where: { $0.key == key }) else { return 0 }
        if let text = try text(), !tags[index].values.contains(text), known[key, default: []].contains(text) {
            let reason = "The case is \(tags[index].ownValue), but its \(key) is \(text), which names another."
            throw EncodingError.invalidValue(text, .init(codingPath: [WrittenKey(key)], debugDescription: reason))
        }
        return 1 << index
    }
}
