import ExplorerSession
import Libretto

/// What the command prints when it fails, and its exit status.
struct ErrorReport: Error {
    let exitStatus: Int32
    /// What happened, and then the details and what to do.
    var lines: [String]

    init(exitStatus: Int32, lines: [String]) {
        self.exitStatus = exitStatus
        self.lines = lines
    }

    init(_ error: any Error, of call: PreparedCall? = nil) {
        if let report = error as? ErrorReport {
            self = report
            return
        }
        let diagnosis = Diagnosis(error, of: call)
        let status = diagnosis.isGraphQLFailure ? nil : diagnosis.status
        exitStatus = Self.exitStatus(for: status) ?? (diagnosis.isUsageError ? 2 : 1)
        lines = error is CancellationError ? [] : Self.lines(of: diagnosis)
    }

    /// 4 for a 4xx, and 5 for a 5xx.
    static func exitStatus(for status: Int?) -> Int32? {
        status.flatMap { (400..<600).contains($0) ? Int32($0 / 100) : nil }
    }

    private static func lines(of diagnosis: Diagnosis) -> [String] {
        var lines = diagnosis.message.split(separator: "\n").map(String.init)
        if let request = diagnosis.request { lines.append(request + (diagnosis.status.map { " → \($0)" } ?? "")) }
        // For a 4xx or 5xx the cause would only repeat the status.
        if let cause = diagnosis.cause, diagnosis.network?.cause != nil || diagnosis.status ?? 0 < 400 {
            lines.append(cause)
        }
        let fields = diagnosis.fieldErrors.map { "\($0.field): \($0.message)" }
        if let message = diagnosis.serverMessage, message != fields.joined(separator: "; ") {
            lines.append("The server says: " + message.prefix(500))
        }
        lines += fields.prefix(20).map { String($0.prefix(300)) }
        if fields.count > 20 { lines.append("And \(fields.count - 20) more.") }
        return lines + diagnosis.advice(for: .commandLine)
    }
}
