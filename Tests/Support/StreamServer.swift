import Foundation

/// `Tests/Servers/stream_api.py`, started once for the whole run. Tests keep apart by using their own key.
public struct StreamServer: Sendable {
    public let url: URL
    private let process: ChildProcess

    public static var shared: StreamServer { get async throws { try await starting.value } }

    private static let starting = Task {
        let script = Project.root.appending(path: "Tests/Servers/stream_api.py").path
        let process = try ChildProcess([Project.pythonTools + "/python", script])
        let port = try await process.firstLines(1)[0]
        return StreamServer(url: URL(string: "http://127.0.0.1:\(port)")!, process: process)
    }

    /// The address of a route, query included.
    public subscript(target: String) -> URL { URL(string: url.absoluteString + target)! }

    /// The address of a reply with that type and body.
    public func fixed(_ type: String, _ body: String) -> URL {
        let escaped = [type, body].map { $0.addingPercentEncoding(withAllowedCharacters: .alphanumerics)! }
        return self["/fixed?type=\(escaped[0])&body=\(escaped[1])"]
    }

    /// Lets the gated stream of `key` go on.
    public func open(_ key: String) async throws {
        try await run(["curl", "-sS", self["/open/\(key)"].absoluteString])
    }

    /// Whether the reader of the gated stream of `key` comes to hang up.
    public func seesLeave(_ key: String) async throws -> Bool {
        try await eventually { try await run(["curl", "-sS", self["/left/\(key)"].absoluteString]).output == "true" }
    }
}
