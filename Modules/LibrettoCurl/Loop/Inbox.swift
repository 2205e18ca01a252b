import LibrettoCore
import LibrettoPlumbing

/// The only door to an event loop from other threads.
final class Inbox: Sendable {
    enum Command: Sendable {
        case start(Transfer, UnsafeContinuation<NetworkResponse, any Error>)
        case cancel(Transfer)
        /// The reader of a streamed response wants its next chunk.
        case pull(Transfer, UnsafeContinuation<Data?, any Error>)
        /// The source of a streamed request has produced its next chunk.
        case feed(Transfer, Result<Data?, any Error>)
        /// The user of a WebSocket has new orders or has made room, or it has more to read.
        case advance(CurlSocket)
        case stop
    }

    private struct State {
        var commands: [Command] = []
        var isAsleep: Bool = false
        var isClosed: Bool = false
    }

    private let state: Lock<State> = Lock(State())
    private let poller: Poller

    init(poller: Poller) { self.poller = poller }

    func post(_ command: Command) {
        let mustWake = state.withLock { state in
            // Only a late `cancel`, `feed` or `advance` can come after `stop`, and nobody waits for those.
            if state.isClosed { return false }
            if case .stop = command { state.isClosed = true }
            state.commands.append(command)
            defer { state.isAsleep = false }
            return state.isAsleep
        }
        if mustWake { poller.wake() }
    }

    /// Swaps the waiting commands into `commands`, which must be empty.
    func take(into commands: inout [Command]) {
        state.withLock {
            $0.isAsleep = false
            swap(&$0.commands, &commands)
        }
    }

    /// Whether the loop may block. If so, the next command wakes it.
    func prepareToSleep() -> Bool {
        state.withLock {
            $0.isAsleep = $0.commands.isEmpty
            return $0.isAsleep
        }
    }
}
