/// A block of a `.http` file or an item of a collection that is left out, since it cannot be read or needs one that cannot.
public struct UnreadBlock: Sendable {
    /// Its `# @name`, or else its title.
    public let name: String?
    /// The line at fault. It is 0 in a collection.
    public let line: Int
    /// What is wrong. It never quotes a value.
    public let reason: String

    /// What a catalog's warnings say of it.
    public var warning: String { line == 0 ? reason : "Line \(line): \(reason) Its block is left out." }
}

extension UnreadBlock {
    init(_ fault: HTTPFileText.Fault, in request: HTTPFileText.Request) {
        name = request.operationID
        line = fault.line
        reason = fault.message
    }
}
