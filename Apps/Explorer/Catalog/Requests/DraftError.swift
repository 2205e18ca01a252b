/// Everything that keeps a request from being built. Nothing was sent.
public struct DraftError: Error, Equatable, CustomStringConvertible {
    /// One fault.
    public struct Problem: Error, Equatable, Sendable {
        /// What a fault is in.
        public enum Subject: Equatable, Sendable {
            /// The field with this `key`.
            case field(String)
            /// The body as a whole.
            case body
            /// No one part, as for an unknown name.
            case request
        }

        /// What is at fault.
        public let subject: Subject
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
        self.init(subject: .field(field.key), message: "The \(field.title) \(predicate).")
    }

    init(_ message: String) { self.init(subject: .request, message: message) }
}
