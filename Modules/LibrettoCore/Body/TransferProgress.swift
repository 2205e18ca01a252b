/// How much of a body has been sent or received.
public struct TransferProgress: Hashable, Sendable {
    /// A closure that is told of progress.
    public typealias Handler = @Sendable (TransferProgress) -> Void

    /// The bytes moved so far.
    public let completed: Int64
    /// The size of the whole body, when it is known.
    public let total: Int64?

    /// A report for a transport of your own to make.
    public init(completed: Int64, total: Int64?) {
        self.completed = completed
        self.total = total
    }

    /// From 0 to 1. It stays 0 for as long as the total is unknown.
    public var fractionCompleted: Double {
        guard let total else { return 0 }
        return total > 0 ? min(1, Double(completed) / Double(total)) : 1
    }
}
