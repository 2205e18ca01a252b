/// A block of a `.http` file that is left out, since it cannot be read or needs one that cannot.
public struct UnreadBlock: Sendable {
    /// Its `# @name`, or else its title.
    public let name: String?
    /// The line at fault.
    public let line: Int
    /// What is wrong. It never quotes a value.
    public let reason: String

    /// What a catalog's warnings say of it.
    public var warning: String { "Line \(line): \(reason) Its block is left out." }

    init(_ fault: HTTPFileText.Fault, in request: HTTPFileText.Request) {
        name = request.operationID
        line = fault.line
        reason = fault.message
    }
}
