import LibrettoCore

/// Feeds a request's body to libcurl, no faster than it asks.
final class Upload {
    let isInMemory: Bool
    /// The bytes handed over in this send.
    private(set) var position: Int64 = 0
    /// Whether a chunk has been asked of the stream and has not come yet.
    private(set) var isWaiting: Bool = false
    private(set) var isExhausted: Bool = false

    private let body: RequestBody
    /// All of the body, if any of it is a stream. Memory and files alone are read in place.
    private let stream: BodyStream?
    private var segments: ArraySlice<RequestBody.Segment>
    private var pending: Data = Data()
    private var file: FileReader?
    private var fetch: Task<Void, Never>?

    init(_ body: RequestBody, length: Int64?) {
        self.body = body
        isInMemory = body.isInMemory
        stream = body.isReplayable ? nil : body.chunks.expecting(length: length)
        segments = body.segments[...]
    }

    /// Fills the start of `buffer`. 0 is the end; after `nil`, `feed` is called with what to `accept`.
    func read(
        into buffer: UnsafeMutableRawBufferPointer, feed: @escaping @Sendable (Result<Data?, any Error>) -> Void
    ) throws -> Int? {
        while !isExhausted {
            let count = try file?.read(into: buffer) ?? takePending(into: buffer)
            position += Int64(count)
            if count > 0 { return count }
            file = nil
            if let stream {
                if !isWaiting { ask(stream, feed: feed) }
                return nil
            }
            switch segments.popFirst() {
            case .data(let data): pending = data
            case .file(let url, let size): file = try FileReader(url, expectedSize: size)
            case .stream, nil: isExhausted = true
            }
        }
        return 0
    }

    func accept(_ chunk: Data?) {
        isWaiting = false
        isExhausted = chunk == nil
        pending = chunk ?? Data()
    }

    func rewind() {
        segments = body.segments[...]
        (position, pending, file, isExhausted) = (0, Data(), nil, false)
    }

    /// Tells the source of a stream that nothing more will be read.
    func stop() {
        guard stream != nil, !isExhausted else { return }
        fetch?.cancel()
        for case .stream(let source, _) in body.segments { source.cancel() }
    }

    private func takePending(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        let count = min(pending.count, buffer.count)
        pending.withUnsafeBytes { buffer.copyMemory(from: UnsafeRawBufferPointer(rebasing: $0.prefix(count))) }
        pending = pending.dropFirst(count)
        return count
    }

    private func ask(_ stream: BodyStream, feed: @escaping @Sendable (Result<Data?, any Error>) -> Void) {
        isWaiting = true
        fetch = Task {
            do { feed(.success(try await stream.nextChunk())) } catch { feed(.failure(error)) }
        }
    }
}
