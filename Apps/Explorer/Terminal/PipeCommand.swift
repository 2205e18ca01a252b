import LibrettoPlumbing

/// A shell command that reads bytes and writes bytes, away from the terminal. Cancelling the task ends it.
public enum PipeCommand {
    private static let limit: Int = 256 << 20

    /// The command's output. A status other than 0 is an error that quotes its standard error.
    public static func run(_ script: String, arguments: [String] = [], input: [UInt8] = []) async throws -> [UInt8] {
        let (feed, results, complaints) = try (openPipe(), openPipe(), openPipe())
        defer { for end in [results.readEnd, complaints.readEnd] { end.close() } }
        let theirs = [feed.readEnd, results.writeEnd, complaints.writeEnd]
        let started = Result { try Shell(script, arguments: arguments, streams: theirs.map(\.number)) }
        for end in theirs { end.close() }
        // Each stream has a thread, since a command may answer before it has read everything, or read nothing.
        async let _ = onOwnThread {
            try? feed.writeEnd.write(Data(input))
            feed.writeEnd.close()
        }
        let shell = try started.get()
        async let output = read(results.readEnd, of: shell)
        async let errors = read(complaints.readEnd, of: shell)
        async let ending = waiting(for: shell) { shell.wait() }
        let (bytes, complaint, status) = try await (output, errors, ending)
        let message = String(decoding: complaint.prefix(4096), as: UTF8.self)
        guard status == 0 else {
            throw SystemError("The command ended with status \(status).\n\(message)")
        }
        return Array(bytes)
    }

    /// Runs blocking work that ends when the command and its children do.
    private static func waiting<Value: Sendable>(for shell: Shell, _ work: @escaping @Sendable () throws -> Value)
        async throws -> Value
    {
        let value = try await withTaskCancellationHandler {
            try await onOwnThread(work)
        } onCancel: {
            kill(-shell.id, SIGKILL)
        }
        try Task.checkCancellation()
        return value
    }

    private static func read(_ end: Descriptor, of shell: Shell) async throws -> Data {
        let data = try await waiting(for: shell) { try end.read(upTo: limit + 1) }
        guard data.count > limit else { return data }
        kill(-shell.id, SIGKILL)
        throw SystemError("The command wrote more than \(limit >> 20) MB.")
    }
}
