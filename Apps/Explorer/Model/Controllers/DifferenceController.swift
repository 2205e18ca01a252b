import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Lists how a result differs from its description, and mends the description from it.
struct DifferenceController: Controller {
    let workspace: Workspace
    let results: ResultController

    /// Of all the pages or rows of the result on screen. `nil` if it was held to no description.
    var check: ReplyCheck? { results.current?.origin?.audit.flatMap { $0.isEmpty ? nil : $0.check } }

    func showList() {
        guard let check, let sent = results.current?.origin, let audit = sent.audit else { return }
        let listed = check.differences.flatMap {
            [Line(audit.secrets.masking($0.path), .key) + Line(": " + $0.message), Line("  " + $0.detail, .faint)]
        }
        let lines =
            (listed.isEmpty ? [Line("No difference was found.")] : listed) + check.gaps.map { Line($0, .warning) }
        let mend = Binding("m", hint: "mend with an overlay", when: !listed.isEmpty) { askForFile(toMend: sent) }
        window.present(TextDialog("Differences from the description", lines, bindings: [mend]))
    }

    private func askForFile(toMend sent: FormCall) {
        let known = workspace.session.description?.catalog.overlayFiles.last
        let prompt = Prompt("Add to the overlay:", text: known ?? "overlay.yaml") { text in
            if !text.trimmed.isEmpty { mend(sent, into: OverlayFile(path: workspace.expandingHome(in: text.trimmed))) }
        }
        window.present(prompt)
    }

    private func mend(_ sent: FormCall, into file: OverlayFile) {
        guard let audit = sent.audit else { return }
        let source = sent.session.description?.source
        let isStillOpen = { workspace.session.description?.source == source }
        let current = isStillOpen() ? workspace.session.description?.catalog : nil
        errors.onDisk("Mending the description") {
            try audit.mend(into: file, from: current)
        } then: { mending in
            if isStillOpen() { workspace.session.replaceCatalog(with: mending.catalog) }
            guard mending.remaining.differences.isEmpty else { return window.warn(Mending.limitation) }
            let added = "Added \(mending.actionCount.counted("action")) to \(file.url.lastPathComponent)."
            window.reportSuccess(added + " --overlay applies it next time.")
        }
    }
}

extension ReplyCheck {
    /// The mark on a result that differs.
    var banner: String? {
        differences.isEmpty ? nil : "\(differences.count.counted("difference")) from the description. Press d to read."
    }
}
