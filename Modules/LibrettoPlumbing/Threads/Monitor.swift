/// A value that tasks wait on, while any thread may change it. Copies share the value.
public struct Monitor<Value: Sendable>: Sendable {
    private typealias Waiter = UnsafeContinuation<Void, Never>

    private struct State {
        var value: Value
        var changes: Int = 0
        var waiters: [Waiter] = []
    }

    private let state: Lock<State>

    /// Guards `value`.
    public init(_ value: Value) { state = Lock(State(value: value)) }

    /// Reads the value, or makes a change that nobody waits for.
    public func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        try state.withLock { try body(&$0.value) }
    }

    /// Makes a change, and has each waiting task look again.
    public func update<Result>(_ body: (inout Value) -> Result) -> Result {
        let (result, waiters) = state.withLock { state in
            state.changes &+= 1
            return (body(&state.value), exchange(&state.waiters, with: []))
        }
        for waiter in waiters { waiter.resume() }
        return result
    }

    /// Tries `attempt` now and after each update, until it gives a result or throws, or the task is cancelled.
    public func wait<Result>(until attempt: (inout Value) throws -> Result?) async throws -> Result {
        while true {
            try Task.checkCancellation()
            let (result, seen) = try state.withLock { (try attempt(&$0.value), $0.changes) }
            if let result { return result }
            await withTaskCancellationHandler {
                await withUnsafeContinuation { (waiter: Waiter) in
                    let waits = state.withLock { state in
                        if state.changes == seen { state.waiters.append(waiter) }
                        return state.changes == seen
                    }
                    if !waits { waiter.resume() }
                }
            } onCancel: {
                update { _ in }
            }
        }
    }
}
