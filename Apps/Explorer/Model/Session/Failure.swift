import ExplorerCatalog
import ExplorerScreen
import Libretto
import LibrettoPlumbing

/// Something that went wrong, as the result pane and the list of errors tell it.
struct Failure {
    /// What was being done, such as `GET /stations`.
    let subject: String
    let message: String
    let network: NetworkError?
    var isWarning: Bool = false
    var advice: [String] = []
    var retry: (() -> Void)?

    init(_ error: any Error, in subject: String, retry: (() -> Void)? = nil) {
        self.subject = subject
        self.retry = retry
        network = error as? NetworkError
        message = network?.localizedDescription ?? Self.words(for: error)
    }

    static func words(for error: any Error) -> String {
        if let error = error as? NetworkError { return error.reason }
        if case .dataCorrupted(let context) = error as? DecodingError { return context.debugDescription }
        return String(describing: error).trimmed
    }

    /// The status, or else the kind, as the history keeps it.
    var outcome: String { network?.statusCode.map(String.init) ?? network?.kind.rawValue ?? "error" }

    var row: Line {
        let label = isWarning ? Line("warning", .warning.bold) : Line(outcome.asWords, .bad.bold)
        return label + "  \(subject.truncated(to: 34))  " + Line(String(message.prefix { !$0.isNewline }), .faint)
    }

    var lines: [Line] {
        var lines = [Line((isWarning ? "" : "✗ ") + message, isWarning ? .warning : .bad.bold), ""]
        guard let error = network else { return lines + [.fact("While", subject)] }
        lines += [.fact("Request", error.request?.description ?? subject), .fact("Cause", error.reason)]
        if let message = error.serverMessage { lines.append(.fact("Server says", message.truncated(to: 4000))) }
        for (index, problem) in error.fieldErrors.prefix(100).enumerated() {
            lines.append(.fact(index == 0 ? "Fields" : "", problem.field, .key) + "  \(problem.message)")
        }
        let advice = [Self.advice[error.kind] ?? error.recoverySuggestion].compactMap { $0 } + advice
        if !advice.isEmpty { lines.append(.fact("Try", advice.joined(separator: " "))) }
        for (index, event) in error.trace.events.enumerated() {
            lines.append(.fact(index == 0 ? "Trace" : "", event.description))
        }
        return lines
    }

    /// What a developer can do in the explorer, in the place of what the SDK tells an app's user.
    private static let advice: [NetworkError.Kind: String] = [
        .refused: "Is the server running on that port? --base or a profile (P) names another.",
        .nameLookup: "Check the host's spelling. --base or a profile (P) names another.",
        .tls: "For a private certificate authority, start with --cacert FILE.",
        .timeout: "Start with --timeout SECONDS to wait longer.",
        .tooLarge: "Start with a larger --max-body, or save the body with libretto get -o FILE.",
        .redirect: "The trace shows where the server led. Open the right address with o.",
        .invalidResponse: "The server or a proxy broke the protocol. Copy the call with y, and run it with curl -v.",
        .decoding: "3 shows the body as it came, and 4 its type.",
        .notFound: "Check the path and its values. --base or a profile (P) names another server.",
        .unauthorized: "In the form (Esc), fill in an auth field or add a header with +. Or use a profile (P).",
        .paging: "Start with --items, --next or --cursor-param to say how the list goes on.",
    ]
}

/// A failure that the explorer found by itself.
struct Complaint: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
