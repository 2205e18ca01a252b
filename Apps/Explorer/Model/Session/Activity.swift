import ExplorerScreen
import Libretto
import LibrettoPlumbing

/// Something that the user is waiting for, and can cancel.
struct Activity {
    let title: Line
    let verb: String
    let started: ContinuousClock.Instant
    let progress: Shared<TransferProgress?> = Shared<TransferProgress?>(nil)
    private let watcher: Watcher = Watcher()
    var onCancel: () -> Void = {}

    init(title: Line, verb: String, started: ContinuousClock.Instant = .now) {
        self.title = title
        self.verb = verb
        self.started = started
    }

    var line: Line {
        let elapsed = ContinuousClock.now - started
        let frames = Array("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
        let spinner = Line("\(frames[Int(elapsed / .milliseconds(100)) % frames.count]) ", .accent)
        let bytes = progress.value.map { progress in
            ByteSize.rounded(progress.completed) + (progress.total.map { " of \(ByteSize.rounded($0))" } ?? "")
        }
        let time = elapsed < .seconds(1) ? nil : elapsed.spoken
        if let event = watcher.context.value?.trace.events.last, event.kind == .retry {
            let status = event.status.map { Line("Status \($0)", .warning) }
            return spinner + .dotted([status, Line("Retry \(event.note)"), time.map { Line($0, .faint) }])
        }
        return spinner + .dotted([Line(verb)] + [bytes, time].map { $0.map { Line($0, .faint) } })
    }

    /// A client whose transfers and retries show up here.
    func watching(_ client: NetworkClient) -> NetworkClient {
        let note: TransferProgress.Handler = { [progress] in progress.value = $0 }
        var client = client.onUploadProgress(note).onDownloadProgress(note)
        client.interceptors.insert(watcher, at: 0)
        return client
    }
}

/// Keeps a call's context, whose trace can be read while the call goes on.
private struct Watcher: Interceptor {
    let context: Shared<RequestContext?> = Shared(nil)

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        self.context.value = context
        return try await next(request, context: context)
    }
}
