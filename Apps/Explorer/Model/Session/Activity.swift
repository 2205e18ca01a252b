import ExplorerScreen
import Libretto

/// Something that the user is waiting for, and can cancel.
struct Activity {
    let title: Line
    let verb: String
    var started = ContinuousClock.now
    let progress = Shared<TransferProgress?>(nil)
    var onCancel: () -> Void = {}

    var line: Line {
        let elapsed = ContinuousClock.now - started
        let frames = Array("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
        let spinner = Line("\(frames[Int(elapsed / .milliseconds(100)) % frames.count]) ", .accent)
        let bytes = progress.value.map { progress in
            Int(progress.completed).asByteCount + (progress.total.map { " of \(Int($0).asByteCount)" } ?? "")
        }
        let time = elapsed < .seconds(1) ? nil : elapsed.spoken
        return spinner + .dotted([Line(verb)] + [bytes, time].map { $0.map { Line($0, .faint) } })
    }

    /// A client whose transfers show up here.
    func watching(_ client: NetworkClient) -> NetworkClient {
        let note: TransferProgress.Handler = { [progress] in progress.value = $0 }
        return client.onUploadProgress(note).onDownloadProgress(note)
    }
}
