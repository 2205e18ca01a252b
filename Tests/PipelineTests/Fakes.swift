import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import Synchronization
import TestSupport
import Testing

let base = URL(string: "http://127.0.0.1:9")!
let items = BasicRequest(path: "items")

func client(_ transport: some Transport, _ interceptors: any Interceptor...) -> NetworkClient {
    NetworkClient(baseURL: base, transport: transport, interceptors: interceptors)
}

/// A client on the real transport, with a deadline that a loaded machine does not reach.
func wire(_ interceptors: any Interceptor...) -> NetworkClient {
    NetworkClient(transport: HTTPTransport(), interceptors: interceptors, limits: CallLimits(timeout: .seconds(240)))
}

func reply(_ body: String = "", status: Int = 200, _ headers: HTTPHeaders = [:]) -> NetworkResponse {
    NetworkResponse(status: status, headers: headers, body: Data(body.utf8))
}

/// Gives these answers in turn, and the last one from then on. A `NetworkError.Kind` is thrown.
func script(_ answers: any Sendable...) -> MockTransport {
    let turns = Log<Void>()
    return MockTransport { _ in
        switch answers[min(turns.add(()), answers.count) - 1] {
        case let status as Int: reply(status: status)
        case let response as NetworkResponse: response
        case let other: throw NetworkError(try #require(other as? NetworkError.Kind))
        }
    }
}

func failure<Value>(_ work: () async throws -> Value) async throws -> NetworkError {
    try await #require(throws: NetworkError.self) { _ = try await work() }
}

func dumped(_ value: Any) -> String {
    var text = "\(value) \(String(reflecting: value)) "
    dump(value, to: &text)
    return text
}

extension NetworkClient {
    func text(_ route: some Route = items) async throws -> String { try await send(route, as: String.self) }
}

extension NetworkResponse {
    var text: String { String(decoding: body, as: UTF8.self) }
}

extension CallTrace {
    func notes(_ kind: Event.Kind) -> [String] { events.filter { $0.kind == kind }.map(\.note) }
}

extension AsyncSequence {
    func all() async throws -> [Element] { try await reduce(into: []) { $0.append($1) } }
}

struct Items: GetRoute {
    typealias Output = [Int]
    let path = "items"
}

struct Oops: Error, Equatable {}

struct Adapter: RequestAdapter {
    let edit: @Sendable (inout NetworkRequest) throws -> Void

    func adapt(_ request: NetworkRequest) throws -> NetworkRequest {
        var request = request
        try edit(&request)
        return request
    }
}

final class Log<Value: Sendable>: Sendable {
    private let storage = Mutex<[Value]>([])

    var all: [Value] { storage.withLock { $0 } }

    @discardableResult
    func add(_ value: Value) -> Int {
        storage.withLock {
            $0.append(value)
            return $0.count
        }
    }
}

/// Holds tasks until it is opened.
final class Gate: Sendable {
    private let isOpen = Mutex(false)

    func open() { isOpen.withLock { $0 = true } }
    func wait() async { _ = await eventually(seconds: 120) { isOpen.withLock { $0 } } }
}

/// Time that moves only when it is told to, or slept through. It starts at `Sun, 09 Sep 2001 01:46:40 GMT`.
final class FakeTime: Sendable {
    let sleeps = Log<Duration>()
    private let date = Mutex(Date(timeIntervalSince1970: 1_000_000_000))

    func advance(_ seconds: Double) { date.withLock { $0 += seconds } }

    var keeper: Timekeeper {
        var time = frozen
        time.sleep = { self.sleeps.add($0) }
        return time
    }

    /// With real sleeps, for layers whose timers must not fire.
    var frozen: Timekeeper {
        var time = Timekeeper()
        time.now = { self.date.withLock { $0 } }
        return time
    }

    func retry(_ retry: RetryInterceptor = RetryInterceptor()) -> RetryInterceptor {
        var retry = retry
        retry.time = keeper
        return retry
    }

    func cache(_ policy: CachePolicy = .standard, in store: ResponseCache = ResponseCache()) -> CacheInterceptor {
        var cache = CacheInterceptor(cache: store, policy: policy)
        cache.time = keeper
        return cache
    }
}
