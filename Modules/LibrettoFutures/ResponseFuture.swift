/// A recipe for one asynchronous value. Nothing happens until `start()`, and each start runs it afresh.
///
/// Every method returns a changed copy. Every handler runs on the main actor.
public struct ResponseFuture<Value: Sendable>: Sendable {
    private let operation: @Sendable () async throws -> Value
    // These stay beside the operation, not inside it, so that they also see what later steps throw.
    private var errorHandlers: [@MainActor (any Error) -> Void] = []
    private var completionHandlers: [@MainActor () -> Void] = []

    /// A future for any asynchronous work, which runs off the main actor.
    public init(operation: @escaping @Sendable () async throws -> Value) { self.operation = operation }

    /// Turns the value into another.
    public func then<Next: Sendable>(
        _ transform: @escaping @MainActor (Value) async throws -> Next
    ) -> ResponseFuture<Next> {
        var next = ResponseFuture<Next> { [operation] in try await unlessCancelled(transform, operation()) }
        next.errorHandlers = errorHandlers
        next.completionHandlers = completionHandlers
        return next
    }

    /// Runs another future after this one, and goes on with its value.
    public func replace<Next: Sendable>(
        _ makeNext: @escaping @MainActor (Value) throws -> ResponseFuture<Next>
    ) -> ResponseFuture<Next> {
        then { try await makeNext($0).value }
    }

    /// Runs another future after this one, and goes on with both values.
    public func join<Other: Sendable>(
        _ makeOther: @escaping @MainActor (Value) throws -> ResponseFuture<Other>
    ) -> ResponseFuture<(Value, Other)> {
        then { ($0, try await makeOther($0).value) }
    }

    /// Receives the value as it is at this point of the chain. What it throws goes to `error`.
    public func response(_ handler: @escaping @MainActor (Value) throws -> Void) -> ResponseFuture {
        then { value in
            try handler(value)
            return value
        }
    }

    /// Receives whatever any step throws, before or after this point. Cancellation comes as `CancellationError`.
    public func error(_ handler: @escaping @MainActor (any Error) -> Void) -> ResponseFuture {
        var future = self
        future.errorHandlers.append(handler)
        return future
    }

    /// Runs last, exactly once for each start: after success, failure or cancellation.
    public func completion(_ handler: @escaping @MainActor () -> Void) -> ResponseFuture {
        var future = self
        future.completionHandlers.append(handler)
        return future
    }

    /// Starts a run and returns the means to cancel or await it. The run goes on if the result is dropped.
    @discardableResult
    public func start() -> ResponsePromise<Value> {
        ResponsePromise { try await value }
    }

    /// Starts a run in the current task, and gives its outcome after the handlers have run.
    public var value: Value {
        get async throws {
            let value: Value
            do {
                try Task.checkCancellation()
                value = try await operation()
            } catch {
                await finish(with: error)
                throw error
            }
            await finish(with: nil)
            return value
        }
    }

    private func finish(with error: (any Error)?) async {
        if errorHandlers.isEmpty, completionHandlers.isEmpty { return }
        await MainActor.run {
            if let error { for handler in errorHandlers { handler(error) } }
            for handler in completionHandlers { handler() }
        }
    }
}

/// Checks on the main actor, so that no step begins after a `cancel()` made there has returned.
@MainActor
func unlessCancelled<Input: Sendable, Output: Sendable>(
    _ step: @MainActor (Input) async throws -> Output, _ input: Input
) async throws -> Output {
    try Task.checkCancellation()
    return try await step(input)
}
