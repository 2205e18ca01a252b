import Foundation

/// `Tests/Servers/fault_server.py`, started once for the whole run. Tests keep apart by using their own `key`.
public struct FaultServer: Sendable {
    public let url: URL
    public let otherOrigin: URL
    private let process: ChildProcess

    public static var shared: FaultServer { get async throws { try await starting.value } }

    private static let starting = Task {
        let script = Project.root.appending(path: "Tests/Servers/fault_server.py").path
        let process = try ChildProcess([Project.pythonTools + "/python", script, "--file", script])
        let urls = try await process.firstLines(2).compactMap { URL(string: "http://127.0.0.1:\($0)") }
        return FaultServer(url: urls[0], otherOrigin: urls[1], process: process)
    }

    /// The address of a route, query included.
    public subscript(target: String) -> URL { URL(string: url.absoluteString + target)! }

    /// What the server counted under `key`, such as `"POST /count"` or `"client left"`.
    public func counts(key: String) async throws -> [String: Int] {
        struct Statistics: Decodable { let counts: [String: Int] }
        let result = try await run(["curl", "-sS", self["/stats?key=\(key)"].absoluteString])
        return try JSONDecoder().decode(Statistics.self, from: result.data).counts
    }
}
