extension ResponseFuture {
    /// A future for work that reports through a callback. `action` runs on the main actor at each start.
    public init(action: @escaping @MainActor (Resolver) throws -> Void) {
        self.init {
            let outcome = Outcome<Value>()
            return try await withTaskCancellationHandler {
                try await MainActor.run {
                    try Task.checkCancellation()
                    let resolver = Resolver(outcome: outcome)
                    do { try action(resolver) } catch { resolver.fail(with: error) }
                }
                return try await withCheckedThrowingContinuation(outcome.deliver)
            } onCancel: {
                outcome.cancel()
            }
        }
    }

    /// Ends one run of a future, from any thread. The first outcome counts, and later ones are ignored.
    ///
    /// If it is released without an outcome, the run fails, since it could never end.
    public final class Resolver: Sendable {
        private let outcome: Outcome<Value>

        init(outcome: Outcome<Value>) { self.outcome = outcome }

        deinit {
            outcome.settle(.failure(NetworkError(.other, "A future's action ended without calling succeed or fail.")))
        }

        /// Passes `value` to the next step.
        public func succeed(with value: Value) { outcome.settle(.success(value)) }

        /// Passes `error` to the `error` handlers.
        public func fail(with error: any Error) { outcome.settle(.failure(error)) }

        /// Adds a way to stop the work. It runs on the cancelling thread, or at once if the run is already cancelled.
        public func onCancel(_ handler: @escaping @Sendable () -> Void) { outcome.onCancel(handler) }
    }
}
