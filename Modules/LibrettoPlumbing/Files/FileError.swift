/// A local file could not be read or written.
public struct FileError: Error, CustomStringConvertible {
    /// What could not be done, to which file, and why.
    public let description: String
    /// The `errno`, if the system gave the reason.
    public let code: Int32?

    /// `action` is a verb such as `read`.
    public init(_ action: String, _ path: String, reason: String) {
        description = "Cannot \(action) \(path): \(reason)."
        code = nil
    }

    /// Takes the reason from `errno`.
    public init(_ action: String, _ path: String, code: Int32 = errno) {
        description = "Cannot \(action) \(path): \(systemMessage(for: code))."
        self.code = code
    }
}

/// The system's words for an `errno`.
public func systemMessage(for code: Int32 = errno) -> String { String(cString: strerror(code)) }
