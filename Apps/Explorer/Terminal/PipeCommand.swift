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

    /// The command's output. A status other than 0 is an error that quotes its standard error.
    public static func run(_ script: String, input: [UInt8], limit: Int = 256 << 20) async throws -> [UInt8] {
        let command = PipeCommand(script: script, limit: limit)
        let result = await withTaskCancellationHandler {
            do {
                let output = try await onOwnThread { try command.run(input) }
                return Result<[UInt8], any Error>.success(output)
            } catch {
                return .failure(error)
            }
        } onCancel: {
            command.terminate()
        }
        try Task.checkCancellation()
        return try result.get()
    }

    private func terminate() {
        state.withLock { state in
            state.isCancelled = true
            if let group = state.group { kill(-group, SIGKILL) }
        }
    }

    private func run(_ input: [UInt8]) throws -> [UInt8] {
        var ours: [pollfd] = []
        var theirs: [Int32] = []
        defer { for end in ours where end.fd >= 0 { close(end.fd) } }
        let shell: Shell
        do {
            defer { for end in theirs { close(end) } }
            for isInput in [true, false, false] {
                let (readEnd, writeEnd) = try openPipe()
                let ourEnd = isInput ? writeEnd : readEnd
                _ = fcntl(ourEnd, F_SETFL, O_NONBLOCK)
                ours.append(pollfd(fd: ourEnd, events: Int16(isInput ? POLLOUT : POLLIN), revents: 0))
                theirs.append(isInput ? readEnd : writeEnd)
            }
            shell = try Shell(script, streams: theirs)
        }
        let isCancelled = state.withLock { state in
            state.group = shell.id
            return state.isCancelled
        }
        if isCancelled { terminate() }
        let (output, errors) = exchange(input, through: &ours)
        let isTooLong = output.count + errors.count > limit
        if isTooLong { terminate() }
        let status = shell.wait()
        state.withLock { $0.group = nil }
        if isTooLong { throw TerminalError(description: "The command wrote more than \(limit >> 20) MB.") }
        guard status == 0 else {
            let message = String(decoding: errors.prefix(4096), as: UTF8.self)
            throw TerminalError(description: "The command ended with status \(status).\n\(message)")
        }
        return output
    }

    /// Writes and reads at once, since a command may answer before it has read everything.
    private func exchange(_ input: [UInt8], through ends: inout [pollfd]) -> (output: [UInt8], errors: [UInt8]) {
        var unsent = input[...]
        var output: [UInt8] = []
        var errors: [UInt8] = []
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while ends.contains(where: { $0.fd >= 0 }), output.count + errors.count <= limit {
            guard poll(&ends, 3, -1) > 0 else { continue }
            for index in ends.indices where ends[index].revents != 0 {
                let descriptor = ends[index].fd
                let count =
                    index == STDIN_FILENO
                    ? unsent.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
                    : read(descriptor, &buffer, buffer.count)
                if count < 0, errno == EINTR || errno == EAGAIN { continue }
                if count <= 0 {
                    close(descriptor)
                    ends[index].fd = -1
                } else if index == STDIN_FILENO {
                    unsent = unsent.dropFirst(count)
                } else if index == STDOUT_FILENO {
                    output += buffer[..<count]
                } else {
                    errors += buffer[..<count]
                }
            }
        }
        return (output, errors)
    }
}
