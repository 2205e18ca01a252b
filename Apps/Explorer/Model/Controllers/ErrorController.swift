import ExplorerScreen
import ExplorerSession

/// Something that went wrong, as the result pane and the list of errors tell it.
struct ErrorEntry {
    let diagnosis: Diagnosis
    /// What was being done, such as `GET /stations`.
    let subject: String
    var isWarning: Bool = false
    var retry: (() -> Void)?

    var row: Line {
        let label = isWarning ? Line("warning", .warning.bold) : Line(diagnosis.outcome.asWords, .bad.bold)
        let firstLine = String(diagnosis.message.prefix { !$0.isNewline })
        return label + "  \(subject.truncated(to: 34))  " + Line(firstLine, .faint)
    }

    var lines: [Line] {
        var lines = [isWarning ? Line(diagnosis.message, .warning) : Line("✗ " + diagnosis.message, .bad.bold), ""]
        guard let cause = diagnosis.cause else { return lines + [.fact("While", subject)] }
        lines += [.fact("Request", diagnosis.request ?? subject), .fact("Cause", cause)]
        if let message = diagnosis.serverMessage { lines.append(.fact("Server says", message.truncated(to: 4000))) }
        for (index, problem) in diagnosis.fieldErrors.prefix(100).enumerated() {
            lines.append(.fact(index == 0 ? "Fields" : "", problem.field, .key) + "  \(problem.message)")
        }
        let advice = diagnosis.advice(for: .explorer)
        if !advice.isEmpty { lines.append(.fact("Try", advice.joined(separator: " "))) }
        return lines + diagnosis.trace.enumerated().map { .fact($0 == 0 ? "Trace" : "", $1) }
    }
}

/// The list of errors.
final class ErrorController {
    private static let limit: Int = 100

    private unowned let workspace: Workspace
    /// Newest first.
    private var entries: [ErrorEntry] = []
    private(set) var unseenCount: Int = 0

    init(_ workspace: Workspace) { self.workspace = workspace }

    func add(_ entry: ErrorEntry) {
        entries = [entry] + entries.prefix(Self.limit - 1)
        if !entry.isWarning { unseenCount += 1 }
    }

    /// For an error that has no pane to show it.
    func report(_ error: any Error, in subject: String) {
        let diagnosis = Diagnosis(error)
        add(ErrorEntry(diagnosis: diagnosis, subject: subject))
        let hint = Line("  e", .accent.bold) + " details"
        let message = Line("✗ " + diagnosis.message.split(whereSeparator: \.isNewline).joined(separator: " "), .bad)
        workspace.window.notice = message.truncated(to: workspace.window.size.width - 2 - hint.columns) + hint
    }

    /// For an error that would come again and again.
    func reportOnce(_ error: any Error, in subject: String) {
        let message = Diagnosis(error).message
        if !entries.contains(where: { $0.diagnosis.message == message }) { report(error, in: subject) }
    }

    /// Runs work on the disk in turn with all other such work, and reports its error.
    func onDisk<Value: Sendable>(
        _ subject: String, _ work: @escaping @Sendable () throws -> Value, then finish: @escaping (Value) -> Void
    ) {
        workspace.jobs.write(work) { [self] outcome in
            do { finish(try outcome.get()) } catch { report(error, in: subject) }
        }
    }

    func showList() {
        guard !entries.isEmpty else { return workspace.window.reportSuccess("Nothing has gone wrong.") }
        unseenCount = 0
        let entries = entries
        let details = { (row: Int) in entries[row].lines }
        let dialog = ListDialog("Errors", rows: entries.map(\.row), details: details) { [workspace] row in
            let entry = entries[row]
            return [
                Binding("r", hint: "retry", when: entry.retry != nil) { entry.retry?() },
                Binding("y", hint: "copy") {
                    workspace.copy(entry.lines.map(\.text).joined(separator: "\n"), as: "the error")
                },
                Binding("e"),
            ]
        }
        workspace.window.present(dialog)
    }
}
