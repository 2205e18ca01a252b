/// A Swift type in exported code.
indirect enum Shape: Hashable {
    case string, int, unsigned, double, decimal, bool, date, json, data, file
    case array(Shape)
    case dictionary(Shape)
    case optional(Shape)
    /// By its position in `Models.records`.
    case record(Int)
    /// By its position in `Models.choices`.
    case choice(Int)

    var isOptional: Bool { if case .optional = self { true } else { false } }
    var isDictionary: Bool { if case .dictionary = self { true } else { false } }
    var orNil: Shape { isOptional ? self : .optional(self) }
    var unwrapped: Shape { if case .optional(let inner) = self { inner } else { self } }

    var isScalar: Bool {
        switch self {
        case .string, .int, .unsigned, .double, .decimal, .bool, .choice: true
        default: false
        }
    }

    /// The record that a value of this type holds in its own memory.
    var inlineRecord: Int? { if case .record(let index) = unwrapped { index } else { nil } }

    /// The record that it holds, in however many collections.
    var innermostRecord: Int? {
        switch self {
        case .array(let inner), .dictionary(let inner), .optional(let inner): inner.innermostRecord
        default: inlineRecord
        }
    }
}
