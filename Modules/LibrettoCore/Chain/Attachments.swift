/// Values that ride along with a call or a response, one of each type.
public struct Attachments: Sendable {
    private var values: [ObjectIdentifier: any Sendable]?

    /// No values.
    public init() {}

    /// The value of that type, if one was attached. A private type keeps it private.
    public subscript<Value: Sendable>(type: Value.Type) -> Value? {
        get { values?[ObjectIdentifier(type)].flatMap { $0 as? Value } }
        set {
            var changed = values ?? [:]
            changed[ObjectIdentifier(type)] = newValue
            values = changed
        }
    }
}
