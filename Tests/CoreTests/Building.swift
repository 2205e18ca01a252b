import Foundation
import LibrettoCore
import Testing

let base = URL(string: "https://api.test")!

private struct Server: ServerProvider { let baseURL: URL }

/// The request that a route builds for a client at `address`.
func build(_ route: some Route, at address: String = "https://api.test") throws -> NetworkRequest {
    let request = try RequestBuilder(server: Server(baseURL: URL(string: address)!)).request(for: route)
    try request.validate()
    return request
}

/// Why `work` refuses, or an empty text if it does not.
func refusal(_ work: () throws -> some Any) -> String {
    do {
        _ = try work()
        return ""
    } catch {
        return (error as? InvalidRequest)?.description ?? "Unexpected: \(error)"
    }
}

extension NetworkRequest {
    var text: String? { body?.data.map { String(decoding: $0, as: UTF8.self) } }
    var target: String { String(url.absoluteString.dropFirst(base.absoluteString.count)) }
}

/// A route with any parameters, `Sendable` or not.
struct Carrying: Route, @unchecked Sendable {
    // Invariant: each value is built and used within one test.
    var method = HTTPMethod.post
    let path = "x"
    var parameters: Any?
    var encoding: (any ParameterEncoding)?
    var headers: [String: String] = [:]
}
