import Foundation
import LibrettoClient
import LibrettoTesting
import LibrettoTransport
import Synchronization
import TestSupport
import Testing

struct User: Codable, Equatable {
    var id = 1
    var name = "Ada"

    static let json = #"{"id":1,"name":"Ada"}"#
}

/// A GET of any output.
struct Fetch<Output: Decodable & Sendable>: GetRoute {
    var path = "x"
    var keyPath: String?
}

extension NetworkClient {
    /// A client of the fault server, over the real transport and never through a proxy.
    static func live(_ path: String = "") async throws -> NetworkClient {
        NetworkClient(baseURL: try await FaultServer.shared[path], transport: HTTPTransport())
    }

    static func mocked(_ transport: some Transport) -> NetworkClient {
        NetworkClient(baseURL: URL(string: "https://api.test"), transport: transport)
    }

    static func answering(_ body: String, status: Int = 200, headers: HTTPHeaders = [:]) -> NetworkClient {
        .mocked(MockTransport(status: status, headers: headers, body: Data(body.utf8)))
    }
}

/// A request as the server received it.
struct Wire {
    let line: String
    let headers: [String]
    let body: String

    init(_ route: some Route, through client: NetworkClient? = nil) async throws {
        let echo = try await NetworkClient.live("/echo")
        let text = String(decoding: try await (client ?? echo).send(route, as: Data.self), as: UTF8.self)
        let end = try #require(text.range(of: "\r\n\r\n"))
        let lines = text[..<end.lowerBound].components(separatedBy: "\r\n")
        line = lines[0].replacing(" HTTP/1.1", with: "")
        headers = Array(lines.dropFirst())
        body = String(text[end.upperBound...])
    }
}

/// What concurrent code reported, in order.
final class Record<Value: Sendable>: Sendable {
    private let storage = Mutex<[Value]>([])

    var values: [Value] { storage.withLock { $0 } }

    func add(_ value: Value) { storage.withLock { $0.append(value) } }
}

/// The `NetworkError` that `work` must throw.
func failure(
    sourceLocation: SourceLocation = #_sourceLocation, _ work: () async throws -> some Any
) async throws -> NetworkError {
    try await #require(throws: NetworkError.self, sourceLocation: sourceLocation) { _ = try await work() }
}

/// Whether the fault server comes to count `event` under `key`.
func serverSees(_ event: String, key: String) async throws -> Bool {
    let client = try await NetworkClient.live()
    return try await eventually {
        try await client.send(BasicRequest(path: "stats?key=\(key)"), as: JSON.self)["counts"][event].int != nil
    }
}
