import LibrettoCore

/// An object that `FastJSONParser` is decoding, read by its keys as they are written. It knows which were asked for.
package struct IndexedObject {
    /// The value of a member.
    package struct Member {
        fileprivate let session: Unmanaged<DecodingSession>
        fileprivate let node: UnsafePointer<Node>

        package var isNull: Bool { node.pointee.tag == .null }

        package func string() throws -> String { try session._withUnsafeGuaranteedRef { try $0.string(node) } }
        package func int() throws -> Int { try session._withUnsafeGuaranteedRef { try $0.integer(node) } }
        package func double() throws -> Double { try session._withUnsafeGuaranteedRef { try $0.double(node) } }
        package func bool() throws -> Bool { try session._withUnsafeGuaranteedRef { try $0.bool(node) } }

        package func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
            try session._withUnsafeGuaranteedRef { try $0.decode(type, at: node) }
        }
    }

    /// Members borrow it, since counting references to it would take a third of the time.
    private let session: DecodingSession
    private let node: UnsafePointer<Node>
    private let members: UnsafePointer<Node>
    private var unreadCount: Int
    /// A bit for each of the first 64 members, set once it is read.
    private var readBits: UInt64 = 0
    /// The positions of the later members that were read.
    private var readLater: [Int]?

    /// `nil` under any other decoder. It throws if the value is not an object.
    package init?(_ decoder: any Decoder) throws {
        guard let decoder = IndexDecoder(decoder) else { return nil }
        session = decoder.session
        node = decoder.node
        guard node.pointee.tag == .object else { throw session.mismatch([String: Any].self, "an object", at: node) }
        members = session.document.children(of: node)
        unreadCount = node.pointee.count
        session.keepKeys(of: node)
    }

    package var codingPath: [any CodingKey] { session.codingPath(of: node) }

    /// `nil` if it is missing. Ask for each key once, and use the member while this object lives.
    package mutating func member(_ key: String) -> Member? {
        guard unreadCount > 0, let value = session.document.member(key, of: node) else { return nil }
        let position = (value - members) / 2
        if position < UInt64.bitWidth {
            readBits |= 1 &<< UInt64(position)
        } else {
            if readLater == nil { readLater = [] }
            readLater?.append(position)
        }
        unreadCount -= 1
        return Member(session: .passUnretained(session), node: value)
    }

    package var isWhollyRead: Bool { unreadCount == 0 }

    /// The members that were not asked for.
    package func rest<Value: Decodable>() throws -> [String: Value] {
        let later = Set(readLater ?? [])
        return try session.dictionary(at: node, count: unreadCount) { position in
            position < UInt64.bitWidth ? readBits & (1 << position) == 0 : !later.contains(position)
        }
    }
}
