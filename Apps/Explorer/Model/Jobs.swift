import Synchronization

/// A value that the screen's thread and a task both use.
final class Shared<Value: Sendable>: Sendable {
    private let storage: Mutex<Value>

    init(_ value: Value) { storage = Mutex(value) }

    var value: Value {
        get { storage.withLock { $0 } }
        set { storage.withLock { $0 = newValue } }
    }
}

/// Work that runs away from the screen's thread, with results that are taken up on it.
final class Jobs {
    /// A new job cancels the one in its slot, whose result is then never seen.
    enum Slot: Hashable {
        case call, arrange, search, copy
        /// Writes to disk, which nothing cancels.
        case write(Int)
    }

    private struct Job {
        let task: Task<Void, Never>
        let ending: () -> (() -> Void)?
    }

    private let wake: @Sendable () -> Void
    private var running: [Slot: Job] = [:]
    private var writeCount: Int = 0
    private var lastWrite: Task<Void, Never>?

    init(wake: @escaping @Sendable () -> Void) { self.wake = wake }

    var isEmpty: Bool { running.isEmpty }

    func start<Value: Sendable>(
        _ slot: Slot, _ work: @escaping @Sendable () async throws -> Value,
        then finish: @escaping (Result<Value, any Error>) -> Void
    ) {
        cancel(slot)
        let outcome = Shared<Result<Value, any Error>?>(nil)
        let task = Task.detached { [wake] in
            do { outcome.value = .success(try await work()) } catch { outcome.value = .failure(error) }
            wake()
        }
        running[slot] = Job(task: task) { outcome.value.map { result in { finish(result) } } }
    }

    /// Runs `work` after every earlier write.
    func write<Value: Sendable>(
        _ work: @escaping @Sendable () throws -> Value, then finish: @escaping (Result<Value, any Error>) -> Void
    ) {
        writeCount += 1
        let inTurn: @Sendable () async throws -> Value = { [lastWrite] in
            await lastWrite?.value
            return try work()
        }
        start(.write(writeCount), inTurn, then: finish)
        lastWrite = running[.write(writeCount)]?.task
    }

    func cancel(_ slot: Slot) { running.removeValue(forKey: slot)?.task.cancel() }

    func finishEnded() {
        for slot in running.keys {
            guard let finish = running[slot]?.ending() else { continue }
            running[slot] = nil
            finish()
        }
    }
}
