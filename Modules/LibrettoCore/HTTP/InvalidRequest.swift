/// Why a request could not be built. A client reports it as the cause of a `NetworkError`.
public struct InvalidRequest: Error, Equatable, CustomStringConvertible {
    /// A sentence for the developer. It names the faulty part and never quotes a value.
    public let description: String

    /// A reason for an encoding of your own to throw.
    public init(_ description: String) { self.description = description }
}
