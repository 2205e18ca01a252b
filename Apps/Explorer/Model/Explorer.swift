import ExplorerCatalog
import ExplorerScreen
import ExplorerStorage
import Libretto

/// The explorer's whole state: input goes in through `handle`, and a screen comes out of `render`.
///
/// One thread uses it. Whatever may take long runs as a job, whose result `catchUp()` takes up.
public final class Explorer {
    enum Pane: CaseIterable {
        case endpoints, docs, form, result
    }

    public internal(set) var hasQuit: Bool = false

    let settings: ExplorerSettings
    let host: ExplorerHost
    let jobs: Jobs
    let storage: Storage
    var size: Size = Size(width: 80, height: 24)
    var focus: Pane = .result
    var isFullScreen: Bool = false
    /// Where each pane was last drawn, for the mouse.
    var paneAreas: [Pane: Rect] = [:]
    var dialogs: [any Dialog] = []
    /// A message on the last row, until the next key.
    var notice: Line?

    var endpoints: EndpointList?
    var sheet: Sheet?
    /// Each endpoint's form keeps what was typed into it.
    var sheets: [Endpoint.ID: Sheet] = [:]
    /// The secrets that were typed, by scheme, for every form that needs them.
    var credentials: [String: String] = [:]
    /// The address that the explorer was started on.
    var startURL: URL?
    var profile: (stored: Profile, values: Profile.Resolved)?

    /// The last call's result, and then whatever was opened from it.
    var results: [ResultView] = []
    var activity: Activity?
    /// Newest first.
    var failures: [Failure] = []
    var unseenFailures: Int = 0
    var lastScript: String = ""

    /// - Throws: `StorageError` if the settings name a profile that cannot be used.
    public init(settings: ExplorerSettings, host: ExplorerHost) throws {
        self.settings = settings
        self.host = host
        jobs = Jobs(wake: host.wake)
        storage = Storage(environment: settings.environment)
        profile = try settings.profileName.map(storage.profile).map { ($0, try $0.resolved(in: settings.environment)) }
    }

    /// Whether any job has yet to be taken up.
    public var isBusy: Bool { !jobs.isEmpty }

    /// How soon the screen changes by itself. It is nil when idle, so that nothing runs then.
    public var refreshInterval: Duration? { activity == nil ? nil : .milliseconds(100) }

    /// Takes up the results of the jobs that have ended.
    public func catchUp() { jobs.finishEnded() }

    /// Cancels everything but the writes to disk, which are over once `isBusy` is false.
    public func stop() {
        _ = cancel()
        for slot in [Jobs.Slot.arrange, .search, .copy] { jobs.cancel(slot) }
    }

    /// The server that endpoints are sent to.
    var baseURL: URL? {
        settings.baseURL ?? profile?.values.baseURL ?? endpoints?.catalog.servers.lazy.compactMap(\.url).first
    }

    var panes: [Pane] {
        let exists = [endpoints != nil, endpoints != nil, sheet != nil, !results.isEmpty || activity != nil]
        return zip(Pane.allCases, exists).filter(\.1).map(\.0)
    }

    func present(_ dialog: any Dialog) { dialogs.append(dialog) }

    func confirm(_ title: String, _ lines: [Line], verb: String, then run: @escaping () -> Void) {
        let actions = [Action("y", verb, run: run), Action("n"), Action(.escape, "cancel")]
        let dialog = TextDialog(title, lines, actions: actions)
        dialog.footer = actions.hints(width: 60)
        present(dialog)
    }
}
