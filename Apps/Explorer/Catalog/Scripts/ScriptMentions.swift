import LibrettoPlumbing

/// What a script's text shows of what it does, so that requests can be checked before any is sent.
///
/// It never decides whether a request passes: each is checked again with the values that the scripts did give.
public struct ScriptMentions: Sendable {
    /// Some variables, or any at all.
    public struct Names: Sendable {
        /// Those that are spelled out.
        public private(set) var names: Set<String> = []
        /// Whether a name is computed, or is in code that comes from elsewhere.
        fileprivate(set) var isOpen: Bool = false

        /// None.
        public init() {}

        /// Whether it may be among them.
        public func contains(_ name: String) -> Bool {
            isOpen || names.contains(name) || names.contains(name.cut(at: ".").head)
        }

        /// Adds those of `other`.
        public mutating func formUnion(_ other: Names) {
            names.formUnion(other.names)
            isOpen = isOpen || other.isOpen
        }

        fileprivate mutating func insert(_ name: String?) {
            if let name { names.insert(name) } else { isOpen = true }
        }
    }

    private static let readers: [String] = [
        "environment.get", "ariables.get", "globals.get", "global.get", "getEnvironmentVariable", "getGlobalVariable",
    ]

    /// The variables that it may set.
    public private(set) var set: Names = Names()
    /// The variables that it reads by name.
    public private(set) var read: [String] = []
    /// Whether it may choose the next request.
    public let mayJump: Bool
    /// Whether it may send a request of its own.
    public let maySend: Bool
    /// Whether it may compute a digest of the request.
    public let maySign: Bool

    init(in code: String) {
        let bringsCode = ["eval(", "Function("].contains { code.containsBytes(of: $0) }
        mayJump = code.containsBytes(of: "setNextRequest")
        maySend = bringsCode || code.containsBytes(of: "sendRequest")
        maySign =
            ["request.body", "request.data", "request.url"].contains(where: code.containsBytes)
            && code.containsBytes(of: "SHA")
        set.isOpen = bringsCode
        for setter in [".set", "setEnvironmentVariable", "setGlobalVariable"] {
            for name in Self.firstArguments(of: setter, in: code) { set.insert(name) }
        }
        read = Self.readers.flatMap { Self.firstArguments(of: $0, in: code) }.compactMap { $0 }
    }

    /// For each call of the function, its first argument if that is one plain string.
    private static func firstArguments(of function: String, in code: String) -> [String?] {
        code.pieces(between: function).dropFirst().map(\.trimmed).filter { $0.hasPrefix("(") }.map { call in
            let arguments = call.dropFirst().trimmed
            guard let quote = arguments.first, "\"'`".contains(quote),
                case (let name, let rest?) = arguments.dropFirst().cut(at: String(quote)),
                rest.trimmed.first.map(",)".contains) ?? false, !name.containsBytes(of: "${")
            else { return nil }
            return name
        }
    }
}
