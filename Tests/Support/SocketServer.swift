import Foundation

/// `Tests/Servers/socket_api.py`, started once for the whole run. Tests keep apart by using their own key.
public struct SocketServer: Sendable {
    public let port: Int
    /// That of the answers which are written byte by byte, and of the proxy.
    public let rawPort: Int
    private let process: ChildProcess

    public static var shared: SocketServer { get async throws { try await starting.value } }

    private static let starting = Task {
        let script = Project.root.appending(path: "Tests/Servers/socket_api.py").path
        let process = try ChildProcess([Project.pythonTools + "/python", script])
        let ports = try await process.firstLines(2).compactMap { Int($0) }
        return SocketServer(port: ports[0], rawPort: ports[1], process: process)
    }

    /// The address of a route, query included.
    public subscript(target: String) -> URL { URL(string: "ws://127.0.0.1:\(port)\(target)")! }

    /// The address of an answer with that head, or else a 101, which those bytes follow.
    public func raw(head: String? = nil, hex: String = "", stays: Bool = false) -> URL {
        let escaped = head?.addingPercentEncoding(withAllowedCharacters: .alphanumerics).map { "&head=" + $0 } ?? ""
        return URL(string: "ws://127.0.0.1:\(rawPort)/?hex=\(hex)\(escaped)\(stays ? "&stay=1" : "")")!
    }

    /// What the server has noted of the socket with that key, as JSON.
    public func log(_ key: String) async throws -> String {
        try await run(["curl", "-sS", "http://127.0.0.1:\(port)/log/\(key)"]).output
    }

    /// Whether that comes to hold `text`.
    public func notes(_ text: String, of key: String) async throws -> Bool {
        try await eventually { try await log(key).contains(text) }
    }
}
