import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Searches the server of a plain URL for its description.
struct DiscoveryController: Controller {
    let workspace: Workspace
    let forms: FormController
    let results: ResultController
    let calls: CallController

    var canSearch: Bool { address != nil }

    /// Whether the reply looks like that of a base address, and not like data that the user came for.
    var isLikely: Bool { results.root?.table == nil }

    func search() {
        guard let address else { return }
        let session = workspace.session
        // The headers of the command line would go on to whatever server a stranger's description names.
        guard session.destination.sharesHeaders(with: address) || session.destination.commonHeaders.isEmpty else {
            return window.warn("The headers in use are for another server. Start libretto on this one.")
        }
        let waiting = Activity(title: Line(address.origin), verb: "Searching for a description")
        activity.run(waiting) { _ in
            try await DescriptionFinder.find(from: address, in: session)
        } then: { [self] outcome in
            do { open(try outcome.get()) } catch { errors.report(error, in: "Searching for a description") }
        }
    }

    /// The address on screen, while no description is open.
    private var address: URL? {
        guard forms.endpoints == nil, results.root?.reply != nil else { return nil }
        return results.root?.origin?.call.request.url
    }

    private func open(_ finding: DescriptionFinder.Finding) {
        calls.open(finding.description)
        let source = CallSecrets().masking(address: finding.description.source ?? "")
        if let note = finding.serverNote ?? finding.doubts.first { return window.warn(note) }
        if window.notice == nil {
            window.reportSuccess("Opened \(source). libretto add remembers it.")
        }
    }
}
