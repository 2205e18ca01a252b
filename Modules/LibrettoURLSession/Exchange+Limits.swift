import LibrettoCore
import LibrettoErrors

extension Exchange {
    /// Ends the exchange if a time limit has passed, and otherwise looks again when the next one could.
    func checkLimits() {
        guard !isOver else { return }
        let now = ContinuousClock.now
        var due = context.deadline
        if let due, due <= now { return finish(with: NetworkError.pastDeadline(context)) }
        if context.isStreaming || request.body?.isInMemory == false {
            // Waiting for the caller's own stream, for its reader or for a turn is not waiting on the network.
            let since = isHeld || running == nil ? now : lastActivity
            let idle = since + context.limits.boundedIdleTimeout
            if idle <= now { return finish(with: NetworkError.idle(context)) }
            due = min(due ?? idle, idle)
        }
        guard let due else { return }
        watch = Task { [self] in
            guard (try? await Task.sleep(until: due)) != nil else { return }
            sessions.queue.addOperation { [self] in checkLimits() }
        }
    }
}
