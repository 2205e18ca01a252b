/// What a `GeneratedObject` shows its members to. Each call has a member's key, its value, and its value in a second object.
public protocol MemberVisitor {
    /// The members that have no property. This comes first.
    mutating func rest<Value: Encodable & Hashable>(
        _ values: [String: Value], _ other: [String: Value], spelling: WireSpelling)
    /// A member that is always there.
    mutating func required<Value: Encodable & Hashable>(_ key: String, _ value: Value, _ other: Value)
    /// A member that is left out if it is `nil`.
    mutating func optional<Value: Encodable & Hashable>(_ key: String, _ value: Value?, _ other: Value?)
    /// A member that is `null` if it is `nil`.
    mutating func nullable<Value: Encodable & Hashable>(_ key: String, _ value: Value?, _ other: Value?)
    /// A member of a PATCH.
    mutating func patch<Value: Encodable & Hashable>(
        _ key: String, _ value: PatchField<Value>, _ other: PatchField<Value>)
    /// The same as `optional`. Most members are plain values, and a call that is not generic compiles and runs faster.
    mutating func string(_ key: String, _ value: String?, _ other: String?)
    /// The same as `optional`.
    mutating func int(_ key: String, _ value: Int?, _ other: Int?)
    /// The same as `optional`.
    mutating func double(_ key: String, _ value: Double?, _ other: Double?)
    /// The same as `optional`.
    mutating func bool(_ key: String, _ value: Bool?, _ other: Bool?)
}

/// A visitor to which every kind of member is just a value.
protocol ValueVisitor: MemberVisitor {}

extension ValueVisitor {
    mutating func optional<Value: Encodable & Hashable>(_ key: String, _ value: Value?, _ other: Value?) {
        required(key, value, other)
    }

    mutating func nullable<Value: Encodable & Hashable>(_ key: String, _ value: Value?, _ other: Value?) {
        optional(key, value, other)
    }

    mutating func patch<Value: Encodable & Hashable>(
        _ key: String, _ value: PatchField<Value>, _ other: PatchField<Value>
    ) {
        required(key, value, other)
    }

    mutating func string(_ key: String, _ value: String?, _ other: String?) { optional(key, value, other) }
    mutating func int(_ key: String, _ value: Int?, _ other: Int?) { optional(key, value, other) }
    mutating func double(_ key: String, _ value: Double?, _ other: Double?) { optional(key, value, other) }
    mutating func bool(_ key: String, _ value: Bool?, _ other: Bool?) { optional(key, value, other) }
}

struct MemberComparison: ValueVisitor {
    private(set) var isEqual: Bool = true

    mutating func rest<Value: Encodable & Hashable>(
        _ values: [String: Value], _ other: [String: Value], spelling: WireSpelling
    ) {
        required("", values, other)
    }

    mutating func required<Value: Encodable & Hashable>(_ key: String, _ value: Value, _ other: Value) {
        isEqual = isEqual && value == other
    }
}

struct MemberHashing: ValueVisitor {
    var hasher: Hasher

    mutating func rest<Value: Encodable & Hashable>(
        _ values: [String: Value], _: [String: Value], spelling: WireSpelling
    ) {
        hasher.combine(values)
    }

    mutating func required<Value: Encodable & Hashable>(_ key: String, _ value: Value, _: Value) {
        hasher.combine(value)
    }
}

struct MemberListing: ValueVisitor {
    private(set) var described: [Mirror.Child] = []
    private(set) var further: [Mirror.Child] = []

    mutating func rest<Value: Encodable & Hashable>(
        _ values: [String: Value], _: [String: Value], spelling: WireSpelling
    ) {
        further = values.sorted { $0.key < $1.key }.map { (label: $0.key, value: $0.value) }
    }

    mutating func required<Value: Encodable & Hashable>(_ key: String, _ value: Value, _: Value) {
        described.append((label: key, value: value))
    }

    mutating func optional<Value: Encodable & Hashable>(_ key: String, _ value: Value?, _: Value?) {
        if let value { required(key, value, value) }
    }

    mutating func patch<Value: Encodable & Hashable>(_ key: String, _ value: PatchField<Value>, _: PatchField<Value>) {
        if value != .absent { required(key, value, value) }
    }
}
