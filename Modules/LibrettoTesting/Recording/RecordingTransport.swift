import Synchronization

/// A transport that passes each request to another, and keeps the exchange for a `ReplayTransport`.
///
/// Copies share their exchanges. Nothing is written until `save(to:)`.
public struct RecordingTransport: Transport {
    private final class Tape: Sendable {
        let entries: Mutex<[(sent: NetworkRequest, exchange: RecordedExchange)]> = Mutex([])
    }

    /// These describe the bytes on the wire, which a recording does not keep.
    private static let wireHeaders: [String] = [
        "Content-Length", "Content-Encoding", "Transfer-Encoding", "Connection",
    ]

    private let base: any Transport
    private let tape: Tape = Tape()

    /// A recorder of what `base` sends and receives.
    public init(wrapping base: any Transport) { self.base = base }

    /// Writes the exchanges so far to `file`, without their secrets, and creates its folder. Throws `NetworkError`.
    public func save(to file: URL) throws {
        let entries = tape.entries.withLock { $0 }
        try RecordingFile.write(
            RecordingSecrets.remove(from: entries.map(\.exchange), sent: entries.map(\.sent)), to: file)
    }

    /// Sends `request` on. A streamed reply is recorded once it has been read to its end.
    public func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        let recorded = try await RecordedRequest(request)
        let keep: @Sendable (RecordedExchange.Outcome) -> Void = { [tape] outcome in
            tape.entries.withLock { $0.append((request, RecordedExchange(request: recorded, outcome: outcome))) }
        }
        var response: NetworkResponse
        do {
            response = try await base.send(request, context: context)
        } catch let error as NetworkError {
            keep(.failure(error.kind))
            throw error
        }
        let reply = RecordedExchange.Reply(
            status: response.status,
            headers: HTTPHeaders(response.headers.filter { !Self.wireHeaders.contains(where: $0.isNamed) }),
            body: response.body, url: response.url == request.url ? nil : response.url?.absoluteString)
        guard let stream = response.stream else {
            keep(.response(reply))
            return response
        }
        response.stream = Self.copying(stream, upTo: context.limits.maxBodySize) { body in
            var whole = reply
            whole.body = body
            keep(.response(whole))
        }
        return response
    }

    private static func copying(
        _ stream: BodyStream, upTo limit: Int, onEnd: @escaping @Sendable (Data) -> Void
    ) -> BodyStream {
        let copy = Mutex(Data())
        return BodyStream(
            next: {
                guard let chunk = try await stream.nextChunk() else {
                    onEnd(copy.withLock { $0 })
                    return nil
                }
                try copy.withLock {
                    guard chunk.count <= limit - $0.count else { throw NetworkError.tooLarge(limit: limit) }
                    $0.append(chunk)
                }
                return chunk
            }, cancel: stream.cancel)
    }
}
