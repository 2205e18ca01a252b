import Foundation

/// Runs `body` against one of `Tests/Servers`, given its address.
public func withServer(_ script: String, _ body: (String) async throws -> Void) async throws {
    let folder = try ScratchFolder()
    let path = Project.root.appending(path: "Tests/Servers/\(script)").path
    let server = try ChildProcess([Project.pythonTools + "/python", path, folder.url.path])
    defer { withExtendedLifetime(folder) { server.signal() } }
    try await body("http://127.0.0.1:" + server.firstLines(1)[0])
}
