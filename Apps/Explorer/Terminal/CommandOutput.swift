import LibrettoPlumbing

/// A shell command that may talk to the user, as a password manager does, while its output is taken.
public enum CommandOutput {
    private static let limit: Int = 1 << 20

    /// Blocks until the command ends, or ends it after `timeout`. A status other than 0 is an error.
    public static func read(from script: String, timeout: Duration) throws -> Data {
        let deadline = ContinuousClock.now + timeout
        let (readEnd, writeEnd) = try openPipe()
        // With no terminal to keep, it can be ended together with its children.
        let terminal = try? Descriptor(reading: "/dev/tty")
        terminal?.close()
        // Standard input may be the body of the request.
        let started = Result {
            try Shell("exec </dev/null; " + script, output: writeEnd.number, isDetached: terminal == nil)
        }
        writeEnd.close()
        let data = Result { try readEnd.read(upTo: limit, deadline: deadline) }
        readEnd.close()
        let shell = try started.get()
        while (try? data.get()) != nil, shell.isRunning, .now < deadline, !Task.isCancelled { usleep(500) }
        let isLate = deadline <= .now
        if isLate || shell.isRunning { kill(terminal == nil ? -shell.id : shell.id, SIGKILL) }
        let status = shell.wait()
        if isLate { throw SystemError("It did not end in time. --timeout SECONDS allows more.") }
        let bytes = try data.get()
        guard status == 0 else { throw SystemError("It ended with status \(status).") }
        return bytes
    }
}
