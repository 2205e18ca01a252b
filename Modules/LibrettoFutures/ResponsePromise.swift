/// A value that is already on its way. Handlers may be added at any time, and run on the main actor.
public struct ResponsePromise<Value: Sendable>: Sendable {
    private let task: Task<Value, any Error>
    private let cancelEarlierSteps: @Sendable () -> Void

    init(after earlier: @escaping @Sendable () -> Void = {}, operation: @escaping @Sendable () async throws -> Value) {
        task = Task(operation: operation)
        cancelEarlierSteps = earlier
    }

    /// Waits for the outcome. Cancelling the waiting task cancels the promise.
    public var value: Value {
        get async throws {
            try await withTaskCancellationHandler(operation: { try await task.value }, onCancel: cancel)
        }
    }

    /// Stops this step and those before it, with the transfer. Steps that had not ended fail with `CancellationError`.
    @Sendable
    public func cancel() {
        task.cancel()
        cancelEarlierSteps()
    }

    /// Receives the value, and promises what `transform` makes of it.
    @discardableResult
    public func then<Next: Sendable>(
        _ transform: @escaping @MainActor (Value) async throws -> Next
    ) -> ResponsePromise<Next> {
        ResponsePromise<Next>(after: cancel) { try await unlessCancelled(transform, task.value) }
    }

    /// Receives the value, and goes on with the promise that `makeNext` returns.
    @discardableResult
    public func then<Next: Sendable>(
        _ makeNext: @escaping @MainActor (Value) async throws -> ResponsePromise<Next>
    ) -> ResponsePromise<Next> {
        ResponsePromise<Next>(after: cancel) { try await unlessCancelled(makeNext, task.value).value }
    }

    /// Receives what an earlier step threw. The promise stays failed, so a later `then` does not run.
    @discardableResult
    public func `catch`(_ handler: @escaping @MainActor (any Error) -> Void) -> ResponsePromise {
        observe { if case .failure(let error) = $0 { handler(error) } }
    }

    /// Runs once the earlier steps have ended, in whatever way.
    @discardableResult
    public func finally(_ handler: @escaping @MainActor () -> Void) -> ResponsePromise {
        observe { _ in handler() }
    }

    private func observe(_ handler: @escaping @MainActor (Result<Value, any Error>) -> Void) -> ResponsePromise {
        ResponsePromise(after: cancel) {
            let result = await task.result
            await handler(result)
            return try result.get()
        }
    }
}
