/// Everything that keeps a request from being built. Nothing was sent.
public struct DraftError: Error, Equatable, CustomStringConvertible {
    /// One fault.
    public struct Problem: Error, Equatable, Sendable {
        /// The `key` of the field at fault. It is `nil` for the body as a whole, and for an unknown name.
        public let field: String?
        /// A sentence that names the value. It never quotes one, which could be a secret.
        public let message: String
    }

    /// The faults. There is at least one.
    public let problems: [Problem]

    /// Each message on a line.
    public var description: String { problems.map(\.message).joined(separator: "\n") }
}

extension DraftError.Problem {
    init(_ field: Field, _ predicate: String) {
        self.init(field: field.key, message: "The \(field.title) \(predicate).")
    }

    init(_ message: String) { self.init(field: nil, message: message) }
}
