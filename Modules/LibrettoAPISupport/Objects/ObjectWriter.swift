/// Encodes the members of an `APIObject`, and leaves its first failure for `finish`.
struct ObjectWriter: MemberVisitor {
    private let encoder: any Encoder
    /// It is made for the first member.
    private var container: KeyedEncodingContainer<WrittenKey>?
    private var spelling: WireSpelling = WireSpelling()
    /// The members that have no property. A property that is written wins over one with its key.
    private var further: [String: any Encodable] = [:]
    private var tags: CaseTags?
    private var failure: (any Error)?

    /// - Parameter tags: The discriminators that the object needs as a case of a union.
    init(_ encoder: any Encoder, tags: CaseTags?) {
        self.encoder = encoder
        self.tags = tags
    }

    mutating func rest<Value: Encodable>(_ values: [String: Value], _: [String: Value], spelling: WireSpelling) {
        self.spelling = spelling
        if !values.isEmpty { further = values }
    }

    mutating func required<Value: Encodable>(_ key: String, _ value: Value, _: Value) { write(value, forKey: key) }

    mutating func optional<Value: Encodable>(_ key: String, _ value: Value?, _: Value?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key)
    }

    mutating func nullable<Value: Encodable>(_ key: String, _ value: Value?, _: Value?) {
        guard let value else { return writeNull(key) }
        write(value, forKey: key)
    }

    mutating func patch<Value: Encodable>(_ key: String, _ field: PatchField<Value>, _: PatchField<Value>) {
        switch field {
        case .value(let value): write(value, forKey: key)
        case .null: writeNull(key)
        case .absent: break
        }
    }

    mutating func string(_ key: String, _ value: String?, _: String?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { try $0?.encode(value, forKey: $1) }
    }

    mutating func int(_ key: String, _ value: Int?, _: Int?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { try $0?.encode(value, forKey: $1) }
    }

    mutating func double(_ key: String, _ value: Double?, _: Double?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { try $0?.encode(value, forKey: $1) }
    }

    mutating func bool(_ key: String, _ value: Bool?, _: Bool?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { try $0?.encode(value, forKey: $1) }
    }

    mutating func finish() throws {
        if !further.isEmpty {
            for (key, value) in further.sorted(by: { $0.key < $1.key }) { write(value, forKey: key) }
        }
        if let missing = tags?.missing {
            for tag in missing { write(tag.ownValue, forKey: tag.key) }
        }
        if let failure { throw failure }
        // Inside an enum, a form would take an empty container for the name of a case, and send its key as a value.
        if container == nil { try encoder.write([String: JSON]()) }
    }

    private mutating func write(_ value: some Encodable, forKey key: String) {
        write(value, forKey: key) { try $0?.encode(value, forKey: $1) }
    }

    /// `encode` calls the container's method for the value's own type.
    @inline(__always)
    private mutating func write(
        _ value: some Encodable, forKey key: String,
        encode: (inout KeyedEncodingContainer<WrittenKey>?, WrittenKey) throws -> Void
    ) {
        prepare(key)
        do {
            if tags != nil { try checkTag(value, forKey: key) }
            if !spelling.quoted.isEmpty, spelling.quoted.contains(key) {
                try container?.encode(JSON(encoding: value).text(), forKey: WrittenKey(key))
            } else {
                try encode(&container, WrittenKey(key))
            }
        } catch {
            failure = failure ?? error
        }
    }

    private mutating func checkTag(_ value: some Encodable, forKey key: String) throws {
        let encoder = self.encoder
        try tags?.check(value, forKey: key, in: encoder)
    }

    private mutating func writeNullAsDecoded(_ key: String) {
        if spelling.nulls.contains(key) { writeNull(key) }
    }

    private mutating func writeNull(_ key: String) {
        prepare(key)
        tags?.noteWritten(key)
        do { try container?.encodeNil(forKey: WrittenKey(key)) } catch { failure = failure ?? error }
    }

    @inline(__always)
    private mutating func prepare(_ key: String) {
        if container == nil { container = encoder.container(keyedBy: WrittenKey.self) }
        if !further.isEmpty { further[key] = nil }
    }
}
