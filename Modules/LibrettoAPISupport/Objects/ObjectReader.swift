/// Reads the members of a `GeneratedObject`.
///
/// The methods that cannot throw leave their first failure for `rest`, which has to be called last. An initializer with
/// few places to throw from compiles much faster.
public struct ObjectReader {
    /// How the members that were read so far were written.
    public private(set) var spelling: WireSpelling = WireSpelling()
    /// Exactly one of these two is set.
    private var indexed: IndexedObject?
    private var keyed: KeyedObjectReader?
    private var failure: (any Error)?

    /// Throws unless `decoder` holds an object.
    public init(_ decoder: any Decoder) throws {
        indexed = try IndexedObject(decoder)
        if indexed == nil { keyed = try KeyedObjectReader(decoder) }
    }

    /// A member that has to be there.
    public mutating func required<Value: Decodable>(_ key: String) throws -> Value {
        try required(key) { try $0.decode(Value.self) }
    }

    /// The same as `required(_:)`. Most members are plain values, and a call that is not generic compiles and runs faster.
    public mutating func required(string key: String) throws -> String { try required(key) { try $0.string() } }
    /// The same as `required(_:)`.
    public mutating func required(int key: String) throws -> Int { try required(key) { try $0.int() } }
    /// The same as `required(_:)`.
    public mutating func required(double key: String) throws -> Double { try required(key) { try $0.double() } }
    /// The same as `required(_:)`.
    public mutating func required(bool key: String) throws -> Bool { try required(key) { try $0.bool() } }

    /// A member that may be missing or `null`.
    public mutating func optional<Value: Decodable>(_ key: String) -> Value? {
        optional(key) { try $0.decode(Value.self) }
    }

    /// The same as `optional`.
    public mutating func string(_ key: String) -> String? { optional(key) { try $0.string() } }
    /// The same as `optional`.
    public mutating func int(_ key: String) -> Int? { optional(key) { try $0.int() } }
    /// The same as `optional`.
    public mutating func double(_ key: String) -> Double? { optional(key) { try $0.double() } }
    /// The same as `optional`.
    public mutating func bool(_ key: String) -> Bool? { optional(key) { try $0.bool() } }

    /// A member for which missing and `null` are different things.
    public mutating func patch<Value: Decodable>(_ key: String) -> PatchField<Value> {
        let oddities = spelling.count
        if let value: Value = optional(key) { return .value(value) }
        return spelling.count > oddities ? .null : .absent
    }

    /// A number that has to be there, and may be written as a string.
    public mutating func required<Value: Decodable>(quoted key: String) throws -> Value {
        unquoted(try required(key), forKey: key)
    }

    /// A number that may be missing, `null` or written as a string.
    public mutating func optional<Value: Decodable>(quoted key: String) -> Value? {
        guard let number: QuotedNumber<Value> = optional(key) else { return nil }
        return unquoted(number, forKey: key)
    }

    /// A number of a PATCH that may be written as a string.
    public mutating func patch<Value: Decodable>(quoted key: String) -> PatchField<Value> {
        let field: PatchField<QuotedNumber<Value>> = patch(key)
        return field.map { unquoted($0, forKey: key) }
    }

    /// The members that were not asked for. It throws the first failure of the other methods.
    public func rest<Value: Decodable>(as type: Value.Type) throws -> [String: Value] {
        if let failure { throw failure }
        return try indexed?.rest() ?? keyed?.rest() ?? [:]
    }

    /// The same for the usual type of those.
    public func rest() throws -> [String: JSON] {
        if failure == nil, indexed?.isWhollyRead == true { return Dictionary() }
        return try rest(as: JSON.self)
    }

    @inline(__always)
    private mutating func required<Value: Decodable>(_ key: String, read: (IndexedObject.Member) throws -> Value) throws
        -> Value
    {
        guard let member = indexed?.member(key) else { return try requiredByKey(key) }
        return try read(member)
    }

    @inline(never)
    private func requiredByKey<Value: Decodable>(_ key: String) throws -> Value {
        if let value: Value = try keyed?.decode(key) { return value }
        throw DecodingError.missingKey(WrittenKey(key), at: indexed?.codingPath ?? keyed?.codingPath ?? [])
    }

    @inline(__always)
    private mutating func optional<Value: Decodable>(_ key: String, read: (IndexedObject.Member) throws -> Value)
        -> Value?
    {
        do {
            guard let member = indexed?.member(key) else { return keyed == nil ? nil : try optionalByKey(key) }
            guard member.isNull else { return try read(member) }
            spelling.note(.null, forKey: key)
        } catch {
            failure = failure ?? error
        }
        return nil
    }

    @inline(never)
    private mutating func optionalByKey<Value: Decodable>(_ key: String) throws -> Value? {
        guard let present: Value? = try keyed?.decode(key) else { return nil }
        if present == nil { spelling.note(.null, forKey: key) }
        return present
    }

    private mutating func unquoted<Value>(_ number: QuotedNumber<Value>, forKey key: String) -> Value {
        if number.isQuoted { spelling.note(.quoted, forKey: key) }
        return number.value
    }
}

private struct QuotedNumber<Value: Decodable>: Decodable {
    let value: Value
    let isQuoted: Bool

    init(from decoder: any Decoder) throws {
        let text = try JSON(from: decoder).string
        let number = text.flatMap { try? FastJSONParser().decode(Value.self, from: Data($0.utf8)) }
        isQuoted = number != nil
        value = try number ?? decoder.singleValueContainer().decode(Value.self)
    }
}
