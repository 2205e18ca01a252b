extension ResponseFuture {
    /// Runs two futures at once. The first failure cancels the other.
    public static func zip<First: Sendable, Second: Sendable>(
        _ first: ResponseFuture<First>, _ second: ResponseFuture<Second>
    ) -> ResponseFuture where Value == (First, Second) {
        ResponseFuture {
            let (left, right) = (first.start(), second.start())
            // Waiting for them in turn would notice the second's failure only after the first had ended.
            try await withThrowingTaskGroup { group in
                group.addTask { _ = try await left.value }
                group.addTask { _ = try await right.value }
                for try await _ in group {}
            }
            return try await (left.value, right.value)
        }
    }

    /// Runs three futures at once. The first failure cancels the others.
    public static func zip<First: Sendable, Second: Sendable, Third: Sendable>(
        _ first: ResponseFuture<First>, _ second: ResponseFuture<Second>, _ third: ResponseFuture<Third>
    ) -> ResponseFuture where Value == (First, Second, Third) {
        ResponseFuture {
            let pair = ResponseFuture<(First, Second)>.zip(first, second)
            let (both, last) = try await ResponseFuture<((First, Second), Third)>.zip(pair, third).value
            return (both.0, both.1, last)
        }
    }

    /// Runs `futures` and gives their values in the same order. The first failure cancels the rest.
    ///
    /// At most `maxConcurrent` run at a time, and never fewer than one; 1 runs them in sequence.
    public static func all<Element: Sendable>(
        _ futures: [ResponseFuture<Element>], maxConcurrent: Int = .max
    ) -> ResponseFuture where Value == [Element] {
        ResponseFuture {
            try await withThrowingTaskGroup(of: (position: Int, value: Element).self) { group in
                var finished: [(position: Int, value: Element)] = []
                for (position, future) in futures.enumerated() {
                    if position >= maxConcurrent, let result = try await group.next() { finished.append(result) }
                    group.addTask { (position, try await future.value) }
                }
                for try await result in group { finished.append(result) }
                return finished.sorted { $0.position < $1.position }.map(\.value)
            }
        }
    }
}
