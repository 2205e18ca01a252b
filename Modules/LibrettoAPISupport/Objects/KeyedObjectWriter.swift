/// An object under any `Encoder`.
final class KeyedObjectWriter {
    private let encoder: any Encoder
    private lazy var container: KeyedEncodingContainer<WrittenKey> = encoder.container(keyedBy: WrittenKey.self)
    private var isEmpty: Bool = true

    init(_ encoder: any Encoder) { self.encoder = encoder }

    func add(_ key: String, _ value: some Encodable) throws {
        isEmpty = false
        try container.encode(value, forKey: WrittenKey(key))
    }

    func addNull(_ key: String) throws {
        isEmpty = false
        try container.encodeNil(forKey: WrittenKey(key))
    }

    /// Inside an enum, a form would take an empty container for the name of a case, and send its key as a value.
    func finish() throws {
        if isEmpty { try encoder.write([String: JSON]()) }
    }
}
