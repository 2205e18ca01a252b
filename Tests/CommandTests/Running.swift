import ExplorerDemo
import Foundation
import Libretto
import TestSupport

/// Shared by the tests that change nothing in it.
let demo = Result { try DemoServer() }

func demoURL(_ target: String) throws -> String { try demo.get().url.absoluteString + target }

func faultURL(_ target: String) async throws -> String { try await FaultServer.shared[target].absoluteString }

/// Runs the built command, away from the user's own profiles.
@discardableResult
func libretto(_ arguments: String..., input: Data = Data(), environment: [String: String] = [:]) async throws
    -> CommandResult
{
    try await libretto(arguments, input: input, environment: environment)
}

@discardableResult
func libretto(_ arguments: [String], input: Data = Data(), environment: [String: String] = [:]) async throws
    -> CommandResult
{
    let settings = ["XDG_CONFIG_HOME": "/nonexistent"].merging(environment) { $1 }
    return try await run([Project.binary] + arguments, input: input, environment: settings)
}

/// Runs a shell command on a terminal, and returns all that reached it.
func onTerminal(_ command: String, environment: [String: String] = [:]) async throws -> String {
    let path = Project.path
    let settings = ["PATH": path, "TERM": "xterm", "SHELL": "/bin/sh"].merging(environment) { $1 }
    return try await run(["script", "-qec", command, "/dev/null"], environment: settings).output
}

extension CommandResult {
    var json: JSON { (try? JSON(parsing: data)) ?? .missing }
    var ids: [Int] { lines.compactMap { try? JSON(parsing: $0)["id"].int } }
}
