/// A failure of the terminal, of a thread or of another program.
public struct SystemError: Error, CustomStringConvertible {
    /// What happened, and what to do.
    public let description: String

    /// The message may have several lines.
    public init(_ description: String) { self.description = description }
}
