import ExplorerSystem
import LibrettoDecoding
import LibrettoPlumbing

/// A running `ScriptWorker`, which ends when this is released.
final class WorkerProcess: Sendable {
    private static let maxQuestionSize: Int = 64 << 20

    private let shell: Shell
    private let pipe: MessagePipe
    private let hasEnded: Lock<Bool> = Lock(false)

    init(program: String) throws {
        let (questions, answers) = try (openPipe(), openPipe())
        defer { for end in [answers.readEnd, questions.writeEnd] { end.close() } }
        let streams = [answers.readEnd.number, questions.writeEnd.number]
        do {
            shell = try Shell(#"exec "$@" 2>/dev/null"#, arguments: [program, ScriptWorker.argument], streams: streams)
        } catch {
            for end in [questions.readEnd, answers.writeEnd] { end.close() }
            throw error
        }
        pipe = MessagePipe(input: questions.readEnd, output: answers.writeEnd)
    }

    deinit {
        stop()
        if !hasEnded.withLock({ $0 }) { _ = shell.wait() }
        for end in [pipe.input, pipe.output] { end.close() }
    }

    /// `nil` once the worker asks for the next script.
    func nextQuestion(after answer: ScriptEngine.Answer?, deadline: ContinuousClock.Instant) async throws
        -> ScriptEngine.Question?
    {
        let message = try await withTaskCancellationHandler {
            try await onOwnThread { [pipe] in
                // If it has ended, the read tells.
                if let answer { try? pipe.send(Self.text(of: answer)) }
                return try pipe.receive(upTo: Self.maxQuestionSize, deadline: deadline)
            }
        } onCancel: {
            stop()
        }
        try Task.checkCancellation()
        guard let message else { throw causeOfEnd() }
        guard let json = try? JSON(parsing: message), let name = json["name"].string else {
            throw SystemError("It handed over a value that is nested too deeply, or text that is not Unicode.")
        }
        if name == "broken" { throw SystemError(json["details"].string ?? "") }
        return name == "job" ? nil : ScriptEngine.Question(name: name, details: json["details"])
    }

    private static func text(of answer: ScriptEngine.Answer) -> String {
        switch answer {
        case .value(let value), .awaited(let value): "{\"value\":\(value.text())}"
        case .refusal(let reason): "{\"error\":\(JSON(reason).text())}"
        }
    }

    /// Once it has been waited for, its number may be another process's.
    private func stop() { hasEnded.withLock { if !$0 { kill(shell.id, SIGKILL) } } }

    private func causeOfEnd() -> SystemError {
        hasEnded.withLock { $0 = true }
        let status = shell.wait()
        guard status == ScriptWorker.statusOfMemory else {
            return SystemError("The process that runs scripts ended with status \(status).")
        }
        let limit = ByteSize.exact(ScriptWorker.memoryLimit)
        return SystemError("It took more memory than the limit of \(limit), and was stopped.")
    }
}
