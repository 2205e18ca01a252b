import LibrettoPlumbing

/// What a call sends once its WebSocket is open.
public struct SocketScript: Sendable {
    /// One thing to do.
    public enum Step: Sendable {
        /// It is a binary message unless it is UTF-8.
        case send(SpannedText)
        case waitForServer
    }

    /// The line between two messages, as JetBrains' `.http` files have it.
    public static let separator: String = "==="
    /// What follows the separator, where a message of the server has to come first.
    private static let waitWord: String = "wait-for-server"

    /// In order.
    public private(set) var steps: [Step]
    /// The JSON of a GraphQL request, if the socket is only there to carry that.
    public let graphQLRequest: Data?

    /// One that sends and waits.
    public init(_ steps: [Step] = []) {
        self.steps = steps
        graphQLRequest = nil
    }

    /// One that speaks `graphql-transport-ws`, and waits for that many results.
    public init(graphQLRequest: Data, awaiting count: Int) {
        steps = Array(repeating: .waitForServer, count: count)
        self.graphQLRequest = graphQLRequest
    }

    /// Cuts a body at its separators before `fill` gets each message, so that no value can add one.
    /// - Throws: `UsageError` for a separator with an unknown word.
    public init(cutting body: String, fill: (String) -> SpannedText) throws {
        self.init()
        var lines: [String] = []
        for line in body.pieces(between: "\n") + [Self.separator] {
            guard Self.isSeparator(line) else {
                lines.append(line)
                continue
            }
            let message = exchange(&lines, with: []).joined(separator: "\n").trimmed
            if !message.isEmpty { steps.append(.send(fill(message))) }
            if try Self.waits(at: line) { steps.append(.waitForServer) }
        }
    }

    /// What it sends.
    public var messages: [SpannedText] { steps.compactMap { if case .send(let text) = $0 { text } else { nil } } }

    /// Whether a line ends a message.
    public static func isSeparator(_ line: String) -> Bool { line.trimmed.hasPrefix(separator) }

    /// Whether a separator waits for the server. It may have a comment.
    /// - Throws: `UsageError` if it has another word.
    public static func waits(at line: String) throws -> Bool {
        let word = line.trimmed.drop { $0 == "=" }.prefix { $0 != "#" && $0 != "/" }.trimmed
        guard word.isEmpty || word == waitWord else {
            throw UsageError("Between two messages stands a line of === or of === \(waitWord).")
        }
        return word == waitWord
    }

    /// That of JSON, or else nothing. Socket.IO puts a number, and perhaps a namespace, before its JSON.
    public static func mediaType(of message: String) -> String {
        var start = message.prefix(1000).filter { !$0.isWhitespace }.drop(while: \.isNumber)
        if start.first == "/" { start = start.drop { $0 != "," }.dropFirst().drop(while: \.isNumber) }
        return ["{\"", "["].contains(where: start.hasPrefix) ? "application/json" : ""
    }

    /// The body that is cut into these steps.
    public func text(spelling: (SpannedText) throws -> String) rethrows -> String {
        try steps.enumerated().map { index, step in
            guard case .send(let message) = step else { return Self.separator + " " + Self.waitWord }
            guard index > 0, case .send = steps[index - 1] else { return try spelling(message) }
            return try Self.separator + "\n" + spelling(message)
        }.joined(separator: "\n")
    }
}

extension HTTPMethod {
    /// Asks for a WebSocket whatever the scheme of the address, as in a `.http` file. The handshake is a GET.
    public static let webSocket: HTTPMethod = "WEBSOCKET"
}

extension TemplateFiller {
    /// Escapes each value as the message's own look calls for.
    public mutating func fill(message: Template) -> SpannedText {
        var type = SpannedText(SocketScript.mediaType(of: message.text))
        return fill(body: message, type: &type)
    }
}
