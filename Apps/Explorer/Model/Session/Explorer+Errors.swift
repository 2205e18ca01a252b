import ExplorerScreen

extension Explorer {
    private static let failureLimit: Int = 100

    /// Adds to the list of errors.
    func log(_ failure: Failure) {
        failures = [failure] + failures.prefix(Self.failureLimit - 1)
        if !failure.isWarning { unseenFailures += 1 }
    }

    /// For a failure that has no pane to show it.
    func report(_ error: any Error, in subject: String) {
        let failure = Failure(error, in: subject)
        log(failure)
        let hint = Line("  e", .accent.bold) + " details"
        let message = failure.message.split(whereSeparator: \.isNewline).joined(separator: " ")
        notice = Line("✗ " + message, .bad).truncated(to: size.width - 2 - hint.columns) + hint
    }

    func showFailures() {
        guard !failures.isEmpty else {
            notice = Line("Nothing has gone wrong.", .good)
            return
        }
        unseenFailures = 0
        let failures = failures
        let details = { (row: Int) in failures[row].lines }
        let dialog = ListDialog("Errors", rows: failures.map(\.row), details: details) { row in
            let copy = Action("y", "copy") { self.copy(Pager(failures[row].lines).text, as: "the error") }
            return (failures[row].retry.map { [Action("r", "retry", run: $0)] } ?? []) + [copy, Action("e")]
        }
        present(dialog)
    }
}
