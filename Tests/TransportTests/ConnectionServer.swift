import Foundation
import LibrettoCore
import LibrettoTransport
import TestSupport

/// `Tests/Servers/connection_server.py`, started for one test. It has nginx's certificate, or relays to its HTTP/2.
final class ConnectionServer: Sendable {
    let url: URL
    let transport: HTTPTransport
    private let process: ChildProcess

    init(_ mode: String) async throws {
        let nginx = try await Nginx.shared
        let files = nginx.certificates
        let arguments =
            mode == "relay" ? ["\(nginx[.http2, ""].port!)"] : [files["server.pem"].path, files["server.key"].path]
        let script = Project.root.appending(path: "Tests/Servers/connection_server.py").path
        process = try ChildProcess([Project.pythonTools + "/python", "-B", script, mode] + arguments)
        url = URL(string: "https://127.0.0.1:" + (try await process.firstLines(1)[0]))!
        transport = HTTPTransport(options: ConnectionOptions(caFile: files["ca.pem"]))
    }

    deinit { process.signal() }

    func get(_ path: String, limits: CallLimits = CallLimits()) async throws -> NetworkResponse {
        defer { withExtendedLifetime(self) {} }
        return try await transport.get(url.appending(path: path), limits: limits)
    }

    func post(_ path: String, body: RequestBody? = nil) async throws -> NetworkResponse {
        defer { withExtendedLifetime(self) {} }
        return try await transport.send(NetworkRequest(method: .post, url: url.appending(path: path), body: body))
    }

    func silenceOpenConnections() async throws {
        process.signal(SIGUSR1)
        _ = try await process.firstLines(2)
    }
}
