import ExplorerSession
import Libretto
import LibrettoPlumbing

/// A progress bar on standard error, when that is a terminal.
struct TransferBar {
    private static let width: Int = 24

    private var nextDrawing: ContinuousClock.Instant

    /// A transfer that is over within `delay` shows nothing.
    init(delay: Duration) { nextDrawing = .now + delay }

    mutating func draw(_ progress: CallProgress) {
        guard nextDrawing <= .now else { return }
        nextDrawing = .now + .milliseconds(90)
        switch progress {
        case .sending(let transfer): Console.status("Sending " + Self.text(for: transfer))
        case .receiving(let transfer): Console.status("Receiving " + Self.text(for: transfer))
        case .waitingToRetry(let event): Console.status("Retry " + event.note)
        }
    }

    private static func text(for transfer: TransferProgress) -> String {
        let completed = ByteSize.rounded(transfer.completed)
        guard let total = transfer.total else { return completed }
        let filled = max(0, Int(transfer.fractionCompleted * Double(width)))
        let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: width - filled)
        return "[\(bar)] \(Int(transfer.fractionCompleted * 100))%  \(completed) of \(ByteSize.rounded(total))"
    }
}
