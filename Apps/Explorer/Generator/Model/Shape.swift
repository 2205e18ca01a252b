/// A Swift type in exported code.
indirect enum Shape: Hashable, Sendable {
    case string, int, unsigned, double, decimal, bool, json, data
    case timestamp, calendarDate, unixTime, upload, uploadPart
    /// A type that is spelled as it stands, such as one that the user chose.
    case custom(String)
    /// A body that is one JSON string. A `string` there is the body's text, quotes and all.
    case quotedString
    case array(Shape)
    case dictionary(Shape)
    case optional(Shape)
    /// A `PatchField`.
    case patch(Shape)
    /// By its position in `Models.records`.
    case record(Int)
    /// By its position in `Models.choices`.
    case choice(Int)
    /// By its position in `Models.unions`.
    case union(Int)

    var isOptional: Bool { if case .optional = self { true } else { false } }
    var isArray: Bool { if case .array = self { true } else { false } }
    var isDictionary: Bool { if case .dictionary = self { true } else { false } }
    var isPatch: Bool { if case .patch = self { true } else { false } }
    var isUnion: Bool { if case .union = self { true } else { false } }
    var isChoice: Bool { if case .choice = self { true } else { false } }
    var isCustom: Bool { if case .custom = self { true } else { false } }
    var orNil: Shape { isOptional ? self : .optional(self) }
    var unwrapped: Shape { if case .optional(let inner) = self { inner } else { self } }

    /// Whether a parameter can spell it as one word.
    var isScalar: Bool {
        switch self {
        case .string, .int, .unsigned, .double, .decimal, .bool, .choice, .timestamp, .calendarDate, .unixTime: true
        default: false
        }
    }

    /// Whether generated code declares it.
    var isDeclared: Bool {
        switch self {
        case .record, .choice, .union: true
        default: false
        }
    }

    /// What `LibrettoAPISupport` calls this type, if it has functions for it that are not generic.
    var plainName: String? {
        switch unwrapped {
        case .string: "string"
        case .int: "int"
        case .double: "double"
        case .bool: "bool"
        default: nil
        }
    }

    /// The record that a value of this type holds in its own memory.
    var inlineRecord: Int? {
        switch self {
        case .record(let index): index
        case .optional(let inner), .patch(let inner): inner.inlineRecord
        default: nil
        }
    }

    /// What an array or a dictionary holds.
    var element: Shape? {
        switch self {
        case .array(let inner), .dictionary(let inner): inner
        default: nil
        }
    }

    /// What it holds, in however many collections.
    var innermost: Shape {
        switch self {
        case .array(let inner), .dictionary(let inner), .optional(let inner), .patch(let inner): inner.innermost
        default: self
        }
    }
}
