import ExplorerSystem
import LibrettoDecoding
import LibrettoPlumbing

/// Runs scripts one after another in one `ScriptWorker`, which is started when the first needs it.
public final class ScriptEngine: Sendable {
    /// What a script wants to know or to have done. `CScripts/js` has the names.
    public struct Question: Sendable {
        /// Such as `get` or `test`.
        public let name: String
        /// An object.
        public let details: JSON
    }

    /// What the application says to a question.
    public enum Answer: Sendable {
        case value(JSON)
        /// The value of something that was waited for, whose time is not the script's own.
        case awaited(JSON)
        /// It is thrown in the script.
        case refusal(String)
    }

    private static let timeLimit: Duration = .seconds(10)

    private let program: String
    /// A worker that is in use is not here, so one that is stopped is never used again.
    private let idle: Lock<WorkerProcess?> = Lock(nil)

    /// `program` is the path of the `libretto` command.
    public init(program: String) { self.program = program }

    /// The path that this program can be started by again.
    public static var ownProgram: String {
        #if canImport(Darwin)
        Bundle.main.executablePath ?? CommandLine.arguments[0]
        #else
        "/proc/\(getpid())/exe"
        #endif
    }

    /// Starts the worker, so that a missing library is known before anything is sent.
    public func start() async throws {
        let worker = try await takeWorker()
        idle.withLock { $0 = worker }
    }

    /// Runs one script to its end.
    /// - Throws: `SystemError` if it passes a limit, `CancellationError`, or what `answer` throws.
    public func run(_ job: JSON, answer: (Question) async throws -> Answer) async throws {
        let worker = try await takeWorker()
        var deadline = ContinuousClock.now + Self.timeLimit
        var reply = Answer.value(job)
        do {
            while let question = try await worker.nextQuestion(after: reply, deadline: deadline) {
                let asked = ContinuousClock.now
                reply = try await answer(question)
                if case .awaited = reply { deadline += .now - asked }
            }
        } catch let error as FileError where error.code == ETIMEDOUT {
            throw SystemError("It computed for more than the limit of 10 seconds, and was stopped.")
        }
        idle.withLock { $0 = worker }
    }

    private func takeWorker() async throws -> WorkerProcess {
        if let worker = idle.withLock({ $0.take() }) { return worker }
        let worker = try WorkerProcess(program: program)
        _ = try await worker.nextQuestion(after: nil, deadline: .now + .seconds(60))
        return worker
    }
}
