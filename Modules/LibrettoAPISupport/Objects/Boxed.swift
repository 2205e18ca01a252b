/// Keeps a generated model on the heap, so that a struct can contain itself and stays small. It is coded as its value.
public final class Boxed<Value: GeneratedObject>: Codable, Hashable, Sendable, CustomStringConvertible {
    /// The model.
    public let value: Value

    /// A box around `value`.
    public init(_ value: Value) { self.value = value }

    /// Decodes the model.
    public init(from decoder: any Decoder) throws { value = try Value(from: decoder) }

    /// Encodes the model.
    public func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }

    /// Compares the models.
    public static func == (left: Boxed, right: Boxed) -> Bool { left.value == right.value }

    /// Hashes the model.
    public func hash(into hasher: inout Hasher) { hasher.combine(value) }

    /// The model's own.
    public var description: String { String(describing: value) }
}

extension Boxed {
    /// A box around the value, if there is one.
    public static func wrapping(_ value: Value?) -> Boxed? { value.map(Boxed.init) }

    /// The field with a box around its value.
    public static func wrapping(field: PatchField<Value>) -> PatchField<Boxed> { field.map(Boxed.init) }

    /// The field without the box.
    public static func unwrapping(field: PatchField<Boxed>) -> PatchField<Value> { field.map(\.value) }
}
