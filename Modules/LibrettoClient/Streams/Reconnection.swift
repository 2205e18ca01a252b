/// Decides whether, and after how long, a stream of events is asked for again.
package struct Reconnection: Sendable {
    private static let defaultDelay: Duration = .seconds(1)
    private static let longestBackoff: Duration = .seconds(30)
    /// A connection that still brings comments at this age works, however few its events.
    private static let provenAge: Duration = .seconds(10)

    private let maxFailures: Int
    /// The connections in a row that brought nothing.
    package private(set) var failures: Int = 0
    private var hasWorked: Bool = false

    package init(maxFailures: Int) { self.maxFailures = maxFailures }

    package mutating func noteEvent() { hasWorked = true }

    package mutating func noteBytes(atAge age: Duration) {
        if age >= Self.provenAge { hasWorked = true }
    }

    /// Counts a connection that is over, and gives the wait before the next, or `nil` to give up.
    package mutating func nextDelay(serverDelay: Duration?) -> Duration? {
        failures = hasWorked ? 0 : failures + 1
        hasWorked = false
        guard failures < max(maxFailures, 1) else { return nil }
        let delay = serverDelay ?? Self.defaultDelay
        guard failures > 0 else { return delay }
        // A `retry` of 0 would use up every try before a server could restart.
        let backoff = max(delay, .milliseconds(50)) * (1 << min(failures - 1, 10))
        return max(delay, min(backoff, Self.longestBackoff))
    }
}
