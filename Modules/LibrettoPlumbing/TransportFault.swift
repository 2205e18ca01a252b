/// The cause of a network error whose kind alone would lead to the wrong advice.
public enum TransportFault: Error, Equatable, CustomStringConvertible {
    /// No limit of the call's can be raised to let them in.
    case headersTooLarge
    /// A proxy answered `CONNECT` with this status, so the server was never reached.
    case tunnelRefused(status: Int)

    /// A sentence for a developer.
    public var description: String {
        switch self {
        case .headersTooLarge: "The response's headers are larger than the limit of 256 KB, or of 100 KB in one line."
        case .tunnelRefused(407): "The proxy wants a user and password, or other ones (status 407)."
        case .tunnelRefused(let status): "The proxy did not open a connection to the server (status \(status))."
        }
    }
}
