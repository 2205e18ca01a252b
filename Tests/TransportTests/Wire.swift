import Foundation
import LibrettoCore
import LibrettoCurl
import LibrettoErrors
import LibrettoTransport
import LibrettoURLSession
import TestSupport
import Testing

/// The engines that the contract holds for.
enum Wire: CaseIterable, Codable {
    case curl, urlSession

    func transport(_ options: ConnectionOptions = ConnectionOptions(), cookies: CookieJar? = nil) -> HTTPTransport {
        HTTPTransport(
            engine: self == .curl ? CurlEngine(options: options) : URLSessionEngine(options: options), cookies: cookies)
    }

    /// Runs a part of the contract that Foundation on Linux puts out of URLSession's reach.
    func knownToFailOnURLSession(_ reason: Comment, _ body: () async throws -> Void) async throws {
        try await withKnownIssue(reason, body, when: { self == .urlSession })
    }
}

extension Transport {
    func send(_ request: NetworkRequest, limits: CallLimits = CallLimits()) async throws -> NetworkResponse {
        try await send(request, context: RequestContext(limits: limits))
    }

    func get(_ url: URL, headers: HTTPHeaders = [:], limits: CallLimits = CallLimits()) async throws -> NetworkResponse
    {
        try await send(NetworkRequest(url: url, headers: headers), limits: limits)
    }

    func stream(_ url: URL, limits: CallLimits = CallLimits()) async throws -> BodyStream {
        let context = RequestContext(limits: limits, isStreaming: true)
        return try #require(try await send(NetworkRequest(url: url), context: context).stream)
    }
}

extension NetworkResponse {
    var bodyText: String { String(decoding: body, as: UTF8.self) }
}

extension BodyStream {
    static func of(_ pieces: [Data]) -> BodyStream {
        let left = Recorded(pieces)
        return BodyStream { left.takeFirst() }
    }
}

final class Recorded<Value: Sendable>: @unchecked Sendable {
    // Invariant: `stored` is touched only under `lock`.
    private var stored: [Value]
    private let lock = NSLock()

    init(_ values: [Value] = []) { stored = values }

    var values: [Value] { lock.withLock { stored } }
    func add(_ value: Value) { lock.withLock { stored.append(value) } }
    func takeFirst() -> Value? { lock.withLock { stored.isEmpty ? nil : stored.removeFirst() } }
}

/// The `NetworkError` that `work` has to throw.
func failure<Value>(
    sourceLocation: SourceLocation = #_sourceLocation, _ work: () async throws -> Value
) async throws -> NetworkError {
    try await #require(throws: NetworkError.self, sourceLocation: sourceLocation) { _ = try await work() }
}

/// Compares outside `#expect`, which would take minutes to describe how two large values differ.
func same(_ one: Data, _ other: Data) -> Bool { one == other }

func newKey() -> String { UUID().uuidString }

func noise(_ count: Int, seed: UInt64 = 1) -> Data {
    var generator = SeededGenerator(seed: seed)
    let words = (0...count / 8).map { _ in generator.next() }
    return words.withUnsafeBytes { Data($0.prefix(count)) }
}

let okBody = #"{"ok":true}"#
