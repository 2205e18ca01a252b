import ExplorerCatalog
import ExplorerSession
import ExplorerTerminal
import Libretto
import LibrettoPlumbing

/// Sends each line of standard input that is not blank as a text message.
final class InputLines: Sendable {
    private let isClosed: Lock<Bool>
    private let sending: Task<Void, any Error>

    /// It is `nil` if there is no input, or if that is the terminal of another job, which would stop this one.
    init?(to socket: LiveSocket, in session: Session) {
        let input = Console.input
        guard input.number >= 0, !input.isTerminal || tcgetpgrp(input.number) == getpgrp() else { return nil }
        let isClosed = Lock(false)
        self.isClosed = isClosed
        sending = Task {
            do {
                try await Self.send(to: socket, in: session, isClosed: isClosed)
            } catch {
                // A failure of the socket comes by itself, after its last message.
                if !(error is NetworkError) { socket.fail(with: error) }
                throw error
            }
        }
    }

    deinit { isClosed.withLock { $0 = true } }

    /// Once the server has closed the socket, this throws if there were lines left to send.
    func checkAllWereSent() async throws {
        isClosed.withLock { $0 = true }
        try await sending.value
    }

    private static func send(to socket: LiveSocket, in session: Session, isClosed: Lock<Bool>) async throws {
        var lines = StreamParser(.jsonLines, limit: session.settings.limits.maxBodySize)
        var isAtEnd = false
        while !isAtEnd {
            let piece = try await onOwnThread { try nextPiece(isClosed: isClosed) }
            isAtEnd = piece.isEmpty
            if isAtEnd { lines.finish() } else { lines.append(piece) }
            while let line = try lines.next()?.data {
                if let name = session.profileGuardingWrites {
                    throw UsageError("@\(name) is protected, so this message was not sent. --yes sends it.")
                }
                guard SpannedText(data: line).isText else {
                    throw UsageError(
                        "Line \(lines.count) of standard input is not UTF-8 text. -d @FILE sends a binary message.")
                }
                try await socket.send(SpannedText(data: line))
            }
        }
    }

    /// It is empty at the end, and once the socket is closed and nothing waits.
    private static func nextPiece(isClosed: Lock<Bool>) throws -> Data {
        while true {
            let isLast = isClosed.withLock { $0 }
            if let piece = try Console.input.readSome(within: isLast ? 0 : 50) { return piece }
            if isLast { return Data() }
        }
    }
}
