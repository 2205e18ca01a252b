import LibrettoCore

/// The `Decoder` for one value, and its single-value container. Two words, so that it fits in an existential unboxed.
struct IndexDecoder: Decoder, SingleValueDecodingContainer {
    let session: DecodingSession
    let node: UnsafePointer<Node>

    var json: JSON { JSON(session.document, node) }
    var codingPath: [any CodingKey] { session.codingPath(of: node) }
    var userInfo: [CodingUserInfoKey: Any] { session.parser.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        guard node.pointee.tag == .object else { throw session.mismatch([String: Any].self, "an object", at: node) }
        return KeyedDecodingContainer(ObjectContainer(session: session, node: node))
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        guard node.pointee.tag == .array else { throw session.mismatch([Any].self, "an array", at: node) }
        return ArrayContainer(session: session, node: node)
    }

    func singleValueContainer() -> any SingleValueDecodingContainer { self }

    func decodeNil() -> Bool { node.pointee.tag == .null }
    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try session.decode(type, at: node) }
    func decode(_: Bool.Type) throws -> Bool { try session.bool(node) }
    func decode(_: String.Type) throws -> String { try session.string(node) }
    func decode(_: Double.Type) throws -> Double { try session.double(node) }
    func decode(_: Float.Type) throws -> Float { try session.float(node) }
    func decode(_: Int.Type) throws -> Int { try session.integer(node) }
    func decode(_: Int8.Type) throws -> Int8 { try session.integer(node) }
    func decode(_: Int16.Type) throws -> Int16 { try session.integer(node) }
    func decode(_: Int32.Type) throws -> Int32 { try session.integer(node) }
    func decode(_: Int64.Type) throws -> Int64 { try session.integer(node) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_: Int128.Type) throws -> Int128 { try session.integer(node) }
    func decode(_: UInt.Type) throws -> UInt { try session.integer(node) }
    func decode(_: UInt8.Type) throws -> UInt8 { try session.integer(node) }
    func decode(_: UInt16.Type) throws -> UInt16 { try session.integer(node) }
    func decode(_: UInt32.Type) throws -> UInt32 { try session.integer(node) }
    func decode(_: UInt64.Type) throws -> UInt64 { try session.integer(node) }
    @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
    func decode(_: UInt128.Type) throws -> UInt128 { try session.integer(node) }
}

extension IndexDecoder {
    /// `nil` if `decoder` is of another type. This is much quicker than a cast.
    @inline(__always)
    init?<Other: Decoder>(_ decoder: Other) {
        guard Other.self == IndexDecoder.self else { return nil }
        self = same(decoder)
    }
}
