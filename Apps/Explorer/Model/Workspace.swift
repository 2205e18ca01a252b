import ExplorerScreen
import ExplorerSession

/// What every controller works with.
final class Workspace {
    var session: Session
    let host: ExplorerHost
    let jobs: Jobs
    let window: Window = Window()

    init(session: Session, host: ExplorerHost) {
        self.session = session
        self.host = host
        jobs = Jobs(wake: host.wake)
    }

    /// Puts text on the clipboard. `what` names it in the message, as in `the URL`.
    func copy(_ text: String, as what: String) {
        // Terminals drop a longer offer, or print it.
        let isOffered = text.utf8.count <= 512 << 10
        if isOffered { host.offer(text) }
        window.reportSuccess(isOffered ? "Copied \(what), if the terminal allows it." : "Copying…")
        jobs.start(.copy) { [copy = host.copy] in
            await copy(text)
        } then: { [window] outcome in
            if case .success(let tool?) = outcome {
                window.reportSuccess("Copied \(what) with \(tool).")
            } else if !isOffered {
                window.warn("Not copied: it is too long for the terminal's clipboard. w saves it.")
            }
        }
    }
}
