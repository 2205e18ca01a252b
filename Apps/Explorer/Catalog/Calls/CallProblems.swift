/// Everything that keeps a call from being sent. Nothing was sent.
public struct CallProblems: Error, CustomStringConvertible {
    /// One fault.
    public struct Problem: Error, Equatable, Sendable {
        /// The part at fault, if it is one part.
        public let key: FieldKey?
        /// A sentence that never quotes a value, which could be a secret.
        public let message: String

        init(_ message: String, at key: FieldKey? = nil) {
            self.key = key
            self.message = message
        }

        init(_ field: Field, _ predicate: String) { self.init("The \(field.title) \(predicate).", at: field.fieldKey) }
    }

    /// The faults. There is at least one.
    public let problems: [Problem]

    /// Each message on a line.
    public var description: String { problems.map(\.message).unique { $0 }.joined(separator: "\n") }
}

extension CallProblems {
    /// One fault.
    public init(_ message: String, at key: FieldKey? = nil) { problems = [Problem(message, at: key)] }
}
