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
        var result = ""
        for scalar in text.unicodeScalars {
            switch scalar.value {
            case 0x09, 0x0A, 0x0D: result += scalar.escaped(asASCII: true)
            case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069:
                result += "\\u" + String(0x10000 + scalar.value, radix: 16, uppercase: true).dropFirst()
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}
