/// The `Encoder` of one node, and its single-value container.
struct TreeEncoder: Encoder, SingleValueEncodingContainer {
    let session: EncodingSession
    let node: Int

    var codingPath: [any CodingKey] { session.path(to: node) }
    var userInfo: [CodingUserInfoKey: Any] { session.options.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(ObjectEncoder<Key>(session: session, node: session.open(node, as: .object)))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        ArrayEncoder(session: session, node: session.open(node, as: .array))
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }

    func encodeNil() { session.tree.set(node) { $0.append("null") } }
    func encode(_ value: Bool) { session.tree.set(node) { $0.append(value ? "true" : "false") } }
    func encode(_ value: String) { session.tree.set(node) { $0.append(string: value) } }
    func encode(_ value: Int) { session.tree.set(node) { $0.append(integer: Int64(value)) } }
    func encode(_ value: Int64) { session.tree.set(node) { $0.append(integer: value) } }
    func encode(_ value: UInt64) { session.tree.set(node) { $0.append(integer: value) } }
    func encode(_ value: Int8) { encode(Int64(value)) }
    func encode(_ value: Int16) { encode(Int64(value)) }
    func encode(_ value: Int32) { encode(Int64(value)) }
    func encode(_ value: UInt) { encode(UInt64(value)) }
    func encode(_ value: UInt8) { encode(UInt64(value)) }
    func encode(_ value: UInt16) { encode(UInt64(value)) }
    func encode(_ value: UInt32) { encode(UInt64(value)) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128) { session.tree.set(node) { $0.append(verbatim: value.description) } }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128) { session.tree.set(node) { $0.append(verbatim: value.description) } }
    func encode(_ value: Double) throws { try session.encode(float: value, into: node) }
    func encode(_ value: Float) throws { try session.encode(float: value, into: node) }
    func encode<Value: Encodable>(_ value: Value) throws { try session.encode(value, into: node) }
}

/// Scalars of the rarer types come through the generic method, and then through a `TreeEncoder`.
struct ObjectEncoder<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let session: EncodingSession
    let node: Int

    var codingPath: [any CodingKey] { session.path(to: node) }

    func encodeNil(forKey key: Key) { member(key).encodeNil() }
    func encode(_ value: Bool, forKey key: Key) { member(key).encode(value) }
    func encode(_ value: String, forKey key: Key) { member(key).encode(value) }
    func encode(_ value: Int, forKey key: Key) { member(key).encode(value) }
    func encode(_ value: Int64, forKey key: Key) { member(key).encode(value) }

    func encode(_ value: Double, forKey key: Key) throws {
        if value.isFinite { try member(key).encode(value) } else { try encodeTraced(value, forKey: key) }
    }

    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128, forKey key: Key) { member(key).encode(value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128, forKey key: Key) { member(key).encode(value) }
    func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws { try encodeTraced(value, forKey: key) }

    func encodeIfPresent(_ value: String?, forKey key: Key) { if let value { encode(value, forKey: key) } }
    func encodeIfPresent(_ value: Int?, forKey key: Key) { if let value { encode(value, forKey: key) } }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<
        Nested
    > {
        continuing(key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { continuing(key).unkeyedContainer() }
    func superEncoder() -> any Encoder { traced(ParameterKey(stringValue: "super")) }
    func superEncoder(forKey key: Key) -> any Encoder { traced(key) }

    @inline(__always)
    private func member(_ key: Key) -> TreeEncoder {
        TreeEncoder(session: session, node: session.addMember(key, to: node))
    }

    private func traced(_ key: some CodingKey) -> TreeEncoder {
        TreeEncoder(session: session, node: session.addTracedMember(key, to: node))
    }

    private func continuing(_ key: Key) -> TreeEncoder {
        let encoder = traced(key)
        session.tree.nodes[encoder.node].continues = true
        return encoder
    }

    private func encodeTraced(_ value: some Encodable, forKey key: Key) throws {
        try session.encode(value, intoNew: session.addTracedMember(key, to: node), of: node)
    }
}

private struct ArrayEncoder: UnkeyedEncodingContainer {
    let session: EncodingSession
    let node: Int

    var codingPath: [any CodingKey] { session.path(to: node) }
    var count: Int { session.tree.nodes[node].count }

    func encodeNil() { session.tree.addElement(to: node) { $0.append("null") } }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: Int128) { element().encode(value) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func encode(_ value: UInt128) { element().encode(value) }

    /// `Array` sends every element this way, so the common scalars are told apart here.
    func encode<Value: Encodable>(_ value: Value) throws {
        if Value.self == String.self {
            session.tree.addElement(to: node) { $0.append(string: same(value)) }
        } else if Value.self == Int.self {
            session.tree.addElement(to: node) { $0.append(integer: Int64(same(value) as Int)) }
        } else if Value.self == Double.self, case let number = same(value) as Double, number.isFinite {
            session.tree.addElement(to: node) { $0.append(finite: number) }
        } else {
            try session.encode(value, intoNew: session.addTracedElement(to: node), of: node)
        }
    }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
        element().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { element().unkeyedContainer() }
    func superEncoder() -> any Encoder { element() }

    private func element() -> TreeEncoder { TreeEncoder(session: session, node: session.addTracedElement(to: node)) }
}
