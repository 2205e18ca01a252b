/// An object that `FastJSONEncoder` is encoding, written with no `KeyedEncodingContainer` in between.
package struct TreeObject {
    private let object: ObjectEncoder<WrittenKey>

    /// `nil` under any other encoder.
    package init?<Other: Encoder>(_ encoder: Other) {
        guard Other.self == TreeEncoder.self else { return nil }
        let tree: TreeEncoder = same(encoder)
        object = ObjectEncoder(session: tree.session, node: tree.session.open(tree.node, as: .object))
    }

    package func addNull(_ key: String) { object.encodeNil(forKey: WrittenKey(key)) }
    package func add(_ key: String, _ value: String) { object.encode(value, forKey: WrittenKey(key)) }
    package func add(_ key: String, _ value: Int) { object.encode(value, forKey: WrittenKey(key)) }
    package func add(_ key: String, _ value: Bool) { object.encode(value, forKey: WrittenKey(key)) }
    package func add(_ key: String, _ value: Double) throws { try object.encode(value, forKey: WrittenKey(key)) }
    package func add(_ key: String, _ value: some Encodable) throws {
        try object.encode(value, forKey: WrittenKey(key))
    }
}
