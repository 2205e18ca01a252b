/// Why something could not be exported, and what to do instead.
public struct ExportError: LocalizedError, CustomStringConvertible {
    /// A sentence or two for the user.
    public let description: String

    /// With its sentences.
    public init(_ description: String) { self.description = description }

    /// The same as `description`.
    public var errorDescription: String? { description }
}
