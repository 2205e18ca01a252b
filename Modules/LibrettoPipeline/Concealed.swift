/// A stored value that `print`, interpolation and `dump` cannot see.
struct Concealed<Value: Sendable>: Sendable, CustomStringConvertible, CustomReflectable {
    let value: Value

    init(_ value: Value) { self.value = value }

    var description: String { Redactor.mask }
    var customMirror: Mirror { Mirror(self, children: []) }
}
