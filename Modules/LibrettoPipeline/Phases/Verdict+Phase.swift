extension Verdict {
    /// Runs one phase: asks each handler until one does not proceed. `ask` gives `nil` for those of other phases.
    static func first(
        of handlers: [any PhaseHandler], for request: NetworkRequest?, context: RequestContext,
        ask: (any PhaseHandler) async throws -> Verdict?
    ) async throws -> Action {
        for handler in handlers {
            try Task.checkCancellation()
            let action: Action?
            do {
                action = try await ask(handler)?.action
            } catch let error where !(error is CancellationError) {
                return .fail(Concealed(error))
            }
            switch action {
            case nil, .proceed(early: nil): continue
            case .proceed(early: var early?):
                early.request = early.request ?? request
                await context.deliverEarly?(early)
            case .complete(var response):
                response.request = response.request ?? request
                return .complete(response)
            case let action?: return action
            }
        }
        return .proceed(early: nil)
    }
}
