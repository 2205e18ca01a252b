import ExplorerScreen
import LibrettoPlumbing
import Synchronization

/// A shell command that reads bytes and writes bytes, away from the terminal. Cancelling the task ends it.
public final class PipeCommand: Sendable {
    private let script: String
    private let limit: Int
    private let state: Mutex<(group: pid_t?, isCancelled: Bool)> = Mutex((nil, false))

    private init(script: String, limit: Int) {
        self.script = script
        self.limit = limit
    }

    /// The command's output. A status other than 0 is an error that quotes its complaint.
    public static func run(_ script: String, input: [UInt8], limit: Int = 256 << 20) async throws -> [UInt8] {
        let command = PipeCommand(script: script, limit: limit)
        let result = await withTaskCancellationHandler {
            do { return Result<[UInt8], any Error>.success(try await onOwnThread { try command.run(input) }) } catch {
                return .failure(error)
            }
        } onCancel: {
            command.end()
        }
        try Task.checkCancellation()
        return try result.get()
    }

    private func end() {
        state.withLock { state in
            state.isCancelled = true
            if let group = state.group { kill(-group, SIGKILL) }
        }
    }

    private func run(_ input: [UInt8]) throws -> [UInt8] {
        var (ours, theirs): ([pollfd], [Int32]) = ([], [])
        defer { for end in ours where end.fd >= 0 { close(end.fd) } }
        let shell: Shell
        do {
            defer { for end in theirs { close(end) } }
            for isInput in [true, false, false] {
                var ends: [Int32] = [-1, -1]
                guard pipe(&ends) == 0 else {
                    throw TerminalError(description: "Cannot open a pipe: \(systemMessage()).")
                }
                for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
                if isInput { ends.reverse() }
                _ = fcntl(ends[0], F_SETFL, O_NONBLOCK)
                ours.append(pollfd(fd: ends[0], events: Int16(isInput ? POLLOUT : POLLIN), revents: 0))
                theirs.append(ends[1])
            }
            shell = try Shell(script, streams: theirs)
        }
        let isCancelled = state.withLock { state in
            state.group = shell.id
            return state.isCancelled
        }
        if isCancelled { end() }
        let (output, errors) = exchange(input, through: &ours)
        let isTooLong = output.count + errors.count > limit
        if isTooLong { end() }
        let status = shell.wait()
        state.withLock { $0.group = nil }
        if isTooLong { throw TerminalError(description: "The command wrote more than \(limit >> 20) MB.") }
        guard status == 0 else {
            let complaint = String(decoding: errors.prefix(4096), as: UTF8.self)
            throw TerminalError(description: "The command ended with status \(status).\n\(complaint)")
        }
        return output
    }

    /// Writes and reads at once, since a command may answer before it has read everything.
    private func exchange(_ input: [UInt8], through ends: inout [pollfd]) -> (output: [UInt8], errors: [UInt8]) {
        var unsent = input[...]
        var received: [[UInt8]] = [[], [], []]
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while ends.contains(where: { $0.fd >= 0 }), received[1].count + received[2].count <= limit {
            guard poll(&ends, 3, -1) > 0 else { continue }
            for index in ends.indices where ends[index].revents != 0 {
                let descriptor = ends[index].fd
                let count =
                    index == 0
                    ? unsent.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
                    : read(descriptor, &buffer, buffer.count)
                if count < 0, errno == EINTR || errno == EAGAIN { continue }
                if count <= 0 {
                    close(descriptor)
                    ends[index].fd = -1
                } else if index == 0 {
                    unsent = unsent.dropFirst(count)
                } else {
                    received[index] += buffer[..<count]
                }
            }
        }
        return (received[1], received[2])
    }
}
