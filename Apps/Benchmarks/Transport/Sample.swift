import TestSupport

/// One timed run of a client.
struct Sample {
    let rate: Double
    let cpuMicroseconds: Double
    /// The 99th percentile of the calls' durations.
    let tailMilliseconds: Double

    /// Times `work`, which returns the duration of each call that it made.
    init(_ work: () async throws -> [Duration]) async rethrows {
        let (start, cpu) = (ContinuousClock.now, Usage.cpuSeconds)
        let durations = try await work()
        rate = Double(durations.count) / ((.now - start) / .seconds(1))
        cpuMicroseconds = (Usage.cpuSeconds - cpu) * 1e6 / Double(durations.count)
        tailMilliseconds = durations.sorted()[durations.count * 99 / 100] / .milliseconds(1)
    }

    /// Keeps `width` calls in flight for `span`. `call` says whether its result was the right one.
    init(width: Int, span: Duration, call: @escaping @Sendable () async throws -> Bool) async throws {
        try await self.init {
            let end = ContinuousClock.now + span
            return try await withThrowingTaskGroup(of: [Duration].self) { group in
                for _ in 0..<width {
                    group.addTask {
                        var durations: [Duration] = []
                        var now = ContinuousClock.now
                        repeat {
                            let start = now
                            guard try await call() else { throw SetupFailure("A call gave a wrong result.") }
                            now = .now
                            durations.append(now - start)
                        } while now < end
                        return durations
                    }
                }
                return try await group.reduce([], +)
            }
        }
    }
}

extension [Sample] {
    func median(_ value: (Sample) -> Double) -> Double { map(value).sorted()[count / 2] }
}
