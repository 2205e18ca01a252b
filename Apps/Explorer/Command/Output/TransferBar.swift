import Libretto
import LibrettoPlumbing
import Synchronization

/// A progress bar on standard error, when that is a terminal.
final class TransferBar: Sendable {
    private let nextDrawing: Mutex<ContinuousClock.Instant>

    /// A transfer that is over within `delay` shows nothing.
    init(delay: Duration) { nextDrawing = Mutex(.now + delay) }

    func attached(to client: NetworkClient) -> NetworkClient {
        guard Console.showsProgress else { return client }
        return client.onUploadProgress { self.draw("Sending", $0) }.onDownloadProgress { self.draw("Receiving", $0) }
    }

    private func draw(_ verb: String, _ progress: TransferProgress) {
        let isDue = nextDrawing.withLock { next in
            guard next <= .now else { return false }
            next = .now + .milliseconds(100)
            return true
        }
        guard isDue else { return }
        guard let total = progress.total else {
            return Console.status("\(verb) \(ByteSize.rounded(progress.completed))")
        }
        let filled = max(0, Int(progress.fractionCompleted * 24))
        let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: 24 - filled)
        let percent = Int(progress.fractionCompleted * 100)
        Console.status(
            "\(verb) [\(bar)] \(percent)%  \(ByteSize.rounded(progress.completed)) of \(ByteSize.rounded(total))")
    }
}
