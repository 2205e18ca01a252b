import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

/// `Tests/Servers/wire_server.py`, started once for the whole run.
struct WireServer {
    let url: URL
    /// An address where connections are refused.
    let closed: URL
    private let process: ChildProcess

    static var shared: WireServer { get async throws { try await starting.value } }

    private static let starting = Task {
        let script = Project.root.appending(path: "Tests/Servers/wire_server.py").path
        let process = try ChildProcess([Project.pythonTools + "/python", script])
        let urls = try await process.firstLines(2).compactMap { URL(string: "http://127.0.0.1:\($0)") }
        return WireServer(url: urls[0], closed: urls[1], process: process)
    }

    subscript(target: String) -> URL { URL(string: url.absoluteString + target)! }

    /// An address that answers with exactly these bytes.
    func saying(_ head: String, _ body: Data = Data()) -> URL {
        self[
            "/raw/" + (Data(head.utf8) + body).map { String($0 >> 4, radix: 16) + String($0 & 15, radix: 16) }.joined()]
    }

    func redirecting(to location: String, status: Int = 302) -> URL {
        saying("HTTP/1.1 \(status) Go\r\nLocation: \(location)\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
    }

    func figure(_ key: String) async throws -> Int {
        try #require(Int(try await HTTPTransport().get(self["/figure/\(key)"]).bodyText))
    }
}
