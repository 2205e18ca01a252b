import ExplorerCatalog
import ExplorerSession
import ExplorerTerminal
import Libretto
import LibrettoPlumbing

/// Sends each line of standard input that is not blank as a text message.
final class InputLines: Sendable {
    private struct State {
        /// Whether to stop as soon as no input waits.
        var isClosed: Bool = false
        var hasEnded: Bool = false
        var sentCount: Int = 0
    }

    private let state: Lock<State>
    private let sending: Task<Void, any Error>

    /// It is `nil` if there is no input, or if that is the terminal of another job, which would stop this one.
    init?(to socket: LiveSocket, in session: Session) {
        let input = Console.input
        guard input.number >= 0, !input.isTerminal || tcgetpgrp(input.number) == getpgrp() else { return nil }
        let state = Lock(State())
        self.state = state
        sending = Task {
            do {
                try await Self.send(to: socket, in: session, state: state)
            } catch {
                // A failure of the socket comes by itself, after its last message.
                if !(error is NetworkError) { socket.fail(with: error) }
                throw error
            }
        }
    }

    deinit { state.withLock { $0.isClosed = true } }

    func waitForEnd() async throws { try await sending.value }

    /// Sends the input that waits, and throws if that cannot be done within two seconds.
    /// - Parameter needsEnd: Whether a pipe that has brought lines and is still open counts as a loss too.
    func finish(needsEnd: Bool) async throws {
        state.withLock { $0.isClosed = true }
        let timer = Task { [sending] in
            try await Sleep.wait(for: .seconds(2))
            sending.cancel()
        }
        defer { timer.cancel() }
        let result = await sending.result
        let (hasEnded, count) = state.withLock { ($0.hasEnded, $0.sentCount) }
        switch result {
        case .success where hasEnded || !needsEnd || count == 0 || Console.input.isTerminal: return
        case .failure(let error) where error is UsageError: throw error
        default: throw ApplicationError("The WebSocket closed before the input ended. Lines sent: \(count) at most.")
        }
    }

    private static func send(to socket: LiveSocket, in session: Session, state: Lock<State>) async throws {
        var lines = StreamParser(.jsonLines, limit: session.settings.limits.maxBodySize)
        while let piece = try await onOwnThread({ try nextPiece(state: state) }) {
            try Task.checkCancellation()
            if piece.isEmpty { lines.finish() } else { lines.append(piece) }
            while let line = try lines.next()?.data {
                if let name = session.profileGuardingWrites {
                    throw UsageError("@\(name) is protected, so this message was not sent. --yes sends it.")
                }
                guard SpannedText(data: line).isText else {
                    throw UsageError(
                        "Line \(lines.count) of standard input is not UTF-8 text. -d @FILE sends a binary message.")
                }
                try await socket.send(SpannedText(data: line))
                state.withLock { $0.sentCount += 1 }
            }
            if piece.isEmpty { return state.withLock { $0.hasEnded = true } }
        }
    }

    /// It is empty at the end of the input, and `nil` once that is closed and nothing waits.
    private static func nextPiece(state: Lock<State>) throws -> Data? {
        while true {
            let isLast = state.withLock { $0.isClosed }
            if let piece = try Console.input.readSome(within: isLast ? 10 : 50) { return piece }
            if isLast { return nil }
        }
    }
}
