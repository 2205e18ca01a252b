/// The user asked for something that cannot be done as written. Nothing was sent.
public struct UsageError: Error, CustomStringConvertible {
    /// What is wrong, and what to write.
    public let description: String

    /// The message may have several lines.
    public init(_ description: String) { self.description = description }
}
