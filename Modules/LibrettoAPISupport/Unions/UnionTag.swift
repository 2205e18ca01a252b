/// A discriminator, and those of its values that stand for one case of an `APIUnion`.
public struct UnionTag: Sendable {
    let key: String
    let values: [String]
    private let isString: Bool

    /// - Parameter isString: `false` if the member is a number or a Boolean, of which `values` has the text.
    public init(_ key: String, _ values: [String], isString: Bool = true) {
        self.key = key
        self.values = values
        self.isString = isString
    }

    /// What to write where an object lacks it.
    var ownValue: JSON {
        let text = values.first ?? ""
        let bare = isString ? nil : try? JSON(parsing: text.lowercased())
        return bare ?? JSON(text)
    }

    /// `nil` if `object` lacks it.
    func matches(_ object: JSON) -> Bool? { Self.text(of: object[key]).map(values.contains) }

    static func text(of value: JSON) -> String? { value.string ?? value.numberText ?? value.bool?.description }
}

/// The discriminators of one case, as an object of that case is encoded.
struct CaseTags {
    private let tags: [UnionTag]
    /// The values of every case, by key.
    private let known: [String: Set<String>]
    /// A bit for each of `tags`.
    private var written: UInt64 = 0

    init(_ tags: [UnionTag], among known: [String: Set<String>]) {
        self.tags = tags
        self.known = known
    }

    /// `nil` if all were written.
    var missing: [UnionTag]? {
        guard written.nonzeroBitCount < tags.count else { return nil }
        return tags.indices.filter { written & (1 << $0) == 0 }.map { tags[$0] }
    }

    /// Gives the discriminator that has this key, if there is one.
    @discardableResult
    mutating func noteWritten(_ key: String) -> UnionTag? {
        guard let index = tags.firstIndex(where: { $0.key == key }) else { return nil }
        written |= 1 << index
        return tags[index]
    }

    /// Throws if the member is a discriminator that names another case.
    mutating func check<Value: Encodable>(_ value: Value, forKey key: String, in encoder: any Encoder) throws {
        guard let tag = noteWritten(key) else { return }
        let text: String? =
            Value.self == String.self ? same(value) as String : try UnionTag.text(of: JSON(encoding: value))
        guard let text, !tag.values.contains(text), known[key, default: []].contains(text) else { return }
        let reason = "The case is \(tag.ownValue), but its \(key) is \(text), which names another."
        throw EncodingError.invalidValue(value, .init(codingPath: encoder.codingPath, debugDescription: reason))
    }
}
