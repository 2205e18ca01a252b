/// A body as chunks of bytes, read once. Nothing is fetched faster than it is consumed.
///
/// Releasing the last copy, or cancelling the task that reads, ends the transfer.
public struct BodyStream: AsyncSequence, Sendable {
    private let source: Source

    /// The longest line that `lines` accepts.
    package var maxLineLength = CallLimits().maxBodySize
    /// Turns this module's own failures into the caller's kind of error.
    package var wrapError: @Sendable (any Error) -> any Error = { $0 }

    /// A stream that pulls from `next` until it returns `nil`. `cancel` may be called more than once.
    public init(next: @escaping @Sendable () async throws -> Data?, cancel: @escaping @Sendable () -> Void = {}) {
        source = Source(next: next, cancel: cancel)
    }

    /// Ends the transfer now.
    public func cancel() { source.cancel() }

    /// Reads what is left into memory, and throws rather than hold more than `limit` bytes.
    public func collect(upTo limit: Int = CallLimits().maxBodySize) async throws -> Data {
        var data = Data()
        for try await chunk in self {
            guard chunk.count <= limit - data.count else { throw exceeded(limit) }
            data.append(chunk)
        }
        return data
    }

    /// The body one byte at a time.
    public var bytes: some AsyncSequence<UInt8, any Error> & Sendable { Bytes(chunks: self) }

    /// The body as lines of UTF-8 without their LF, CRLF or CR. Empty lines are kept.
    public var lines: some AsyncSequence<String, any Error> & Sendable { Lines(chunks: self) }

    func exceeded(_ limit: Int) -> any Error {
        cancel()
        return wrapError(SizeLimitExceeded(limit: limit))
    }

    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(stream: self) }

    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let stream: BodyStream

        public mutating func next() async throws -> Data? {
            do {
                try Task.checkCancellation()
                return try await stream.source.next()
            } catch {
                stream.cancel()
                throw stream.wrapError(error)
            }
        }
    }

    private final class Source: Sendable {
        let next: @Sendable () async throws -> Data?
        let cancel: @Sendable () -> Void

        init(next: @escaping @Sendable () async throws -> Data?, cancel: @escaping @Sendable () -> Void) {
            self.next = next
            self.cancel = cancel
        }

        deinit { cancel() }
    }
}

/// A body, or a line of one, outgrew its limit.
package struct SizeLimitExceeded: Error {
    package let limit: Int
}
