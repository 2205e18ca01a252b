/// A discriminator, and those of its values that stand for one case of a `GeneratedUnion`.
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

    static func text<Value: Encodable>(ofEncoded value: Value) throws -> String? {
        if Value.self == String.self { return same(value) as String }
        return try text(of: JSON(encoding: value))
    }
}
