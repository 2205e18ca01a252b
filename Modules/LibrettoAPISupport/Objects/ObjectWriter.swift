/// Encodes the members of a `GeneratedObject`, and leaves its first failure for `finish`.
struct ObjectWriter: MemberVisitor {
    /// Exactly one of these two is set.
    private let tree: TreeObject?
    private let keyed: KeyedObjectWriter?
    private var spelling: WireSpelling = WireSpelling()
    /// The members that have no property, if there are any. A property that is written wins over one with its key.
    private var further: [String: any Encodable]?
    private let tags: CaseTags?
    /// A bit for each of `tags` that is yet to be written.
    private var missingTags: UInt64
    private var failure: (any Error)?

    /// - Parameter tags: The discriminators that the object needs as a case of a union.
    init(_ encoder: any Encoder, tags: CaseTags?) {
        tree = TreeObject(encoder)
        keyed = tree == nil ? KeyedObjectWriter(encoder) : nil
        self.tags = tags
        missingTags = tags?.allBits ?? 0
    }

    mutating func rest<Value: Encodable>(_ values: [String: Value], _: [String: Value], spelling: WireSpelling) {
        self.spelling = spelling
        if !values.isEmpty { keep(values) }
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
        write(value, forKey: key) { $0.add(key, value) }
    }

    mutating func int(_ key: String, _ value: Int?, _: Int?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { $0.add(key, value) }
    }

    mutating func double(_ key: String, _ value: Double?, _: Double?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { try $0.add(key, value) }
    }

    mutating func bool(_ key: String, _ value: Bool?, _: Bool?) {
        guard let value else { return writeNullAsDecoded(key) }
        write(value, forKey: key) { $0.add(key, value) }
    }

    mutating func finish() throws {
        if let further = further.take() {
            for (key, value) in further.sorted(by: { $0.key < $1.key }) { write(value, forKey: key) }
        }
        if missingTags != 0, let tags {
            for tag in tags.tags(among: missingTags) { write(tag.ownValue, forKey: tag.key) }
        }
        if let failure { throw failure }
        try keyed?.finish()
    }

    @inline(never)
    private mutating func keep(_ values: [String: some Encodable]) { further = values }

    private mutating func write(_ value: some Encodable, forKey key: String) {
        write(value, forKey: key) { try $0.add(key, value) }
    }

    /// `add` calls the tree's method for the value's own type.
    @inline(__always)
    private mutating func write(_ value: some Encodable, forKey key: String, add: (TreeObject) throws -> Void) {
        further?[key] = nil
        do {
            try checkTag(key) { try UnionTag.text(ofEncoded: value) }
            if spelling.has(.quoted, forKey: key) { return try write(quoting: value, forKey: key) }
            if let tree { try add(tree) } else { try keyed?.add(key, value) }
        } catch {
            failure = failure ?? error
        }
    }

    @inline(never)
    private func write(quoting value: some Encodable, forKey key: String) throws {
        let text = try JSON(encoding: value).text()
        tree?.add(key, text)
        try keyed?.add(key, text)
    }

    private mutating func writeNullAsDecoded(_ key: String) {
        if spelling.has(.null, forKey: key) { writeNull(key) }
    }

    private mutating func writeNull(_ key: String) {
        further?[key] = nil
        tree?.addNull(key)
        do {
            try checkTag(key) { nil }
            try keyed?.addNull(key)
        } catch {
            failure = failure ?? error
        }
    }

    @inline(__always)
    private mutating func checkTag(_ key: String, text: () throws -> String?) throws {
        guard missingTags != 0, let tags else { return }
        missingTags &= ~(try tags.check(key, text: text))
    }
}
