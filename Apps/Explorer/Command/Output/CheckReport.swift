import ExplorerCatalog
import ExplorerSession

/// What `--check` says of a command's replies, and what `--mend` does about them.
struct CheckReport {
    let audit: ReplyAudit
    /// The file of `--mend`.
    let file: OverlayFile?

    /// Mends what it can, and gives the lines of the failure if anything is left.
    func conclude() throws -> [String] {
        let check = audit.check
        guard let file, !Task.isCancelled else {
            return lines(of: check, under: "The reply differs from its description.")
        }
        guard !check.differences.isEmpty else {
            if check.passes { Console.report(["There is nothing to mend."]) }
            return check.gaps
        }
        let mending = try audit.mend(into: file)
        if mending.actionCount > 0 {
            let count = mending.actionCount == 1 ? "1 action" : "\(mending.actionCount) actions"
            Console.report(["Added \(count) to \(file.url.path), for:"] + differences(of: check))
        }
        return lines(of: mending.remaining, under: Mending.limitation)
    }

    private func lines(of check: ReplyCheck, under heading: String) -> [String] {
        (check.differences.isEmpty ? [] : [heading]) + differences(of: check) + check.gaps
    }

    private func differences(of check: ReplyCheck) -> [String] {
        check.differences.map { audit.secrets.masking($0.description) }
    }
}
