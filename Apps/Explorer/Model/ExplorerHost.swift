/// What the explorer needs from the terminal and the system. Tests pass closures of their own.
public struct ExplorerHost {
    /// Asks for `catchUp()` and a new screen. Any thread may call it.
    public var wake: @Sendable () -> Void = {}
    /// Lets the user change text in their editor, given the text and a file extension.
    public var edit: (String, String) throws -> String = { text, _ in text }
    /// Offers text to the terminal's clipboard, which does not say whether it took it.
    public var offer: (String) -> Void = { _ in }
    /// Copies text with a desktop tool, and names the one that worked.
    public var copy: @Sendable (String) async -> String? = { _ in nil }
    /// Runs a shell command on some input and returns its output.
    public var pipe: @Sendable (String, [UInt8]) async throws -> [UInt8] = { $1 }
    /// Opens an address in a web browser, if there is one.
    public var openBrowser: (String) -> Void = { _ in }
    public var suspend: () -> Void = {}
    public var redraw: () -> Void = {}

    public init() {}
}
