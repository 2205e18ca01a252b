import LibrettoPlumbing

/// One thing that `LoggerInterceptor` has to say. It holds text only, so no secret can be reached through it.
public struct LogEntry: Sendable, CustomStringConvertible {
    /// One line, then any headers and body, indented. Secrets are redacted and control characters are escaped.
    public let message: String
    /// Whether it tells of an error, or of a status of 400 or more.
    public let isFailure: Bool

    /// The message.
    public var description: String { message }

    init(_ summary: String, details: [String] = [], isFailure: Bool = false) {
        message = ([summary] + details).map(Self.visible).joined(separator: "\n    ")
        self.isFailure = isFailure
    }

    /// A server's text must neither drive a terminal nor forge a line of the log.
    private static func visible(_ text: String) -> String {
        text.replacingControls(keepingLineBreaks: false) { scalar in
            "\t\n\r".unicodeScalars.contains(scalar) ? scalar.escaped(asASCII: true) : "\\u" + scalar.hexDigits
        }
    }
}
