import Foundation
import PackagePlugin

/// Generates routes, models and a client from the `openapi.yaml` or `openapi.json` of a target.
@main
struct LibrettoGenerator: BuildToolPlugin {
    /// A build has to know its files before the description is read, so the code is spread over a fixed number.
    private static let fileCount: Int = 12

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let folder = target.directoryURL
        let files = try FileManager.default.subpathsOfDirectory(atPath: folder.path).map { folder.appending(path: $0) }
        let tool = try context.tool(named: "LibrettoGeneratorTool").url
        return [command(running: tool, for: target.name, with: files, into: context.pluginWorkDirectoryURL)]
    }

    /// The description may refer to any of the target's YAML and JSON files, so a change to one runs it again.
    fileprivate func command(running tool: URL, for name: String, with files: [URL], into folder: URL) -> Command {
        let inputs = files.filter { ["yaml", "yml", "json"].contains($0.pathExtension) }.sorted { $0.path < $1.path }
        let outputs = (1...Self.fileCount).map { folder.appending(path: "LibrettoGenerated\($0).swift") }
        return .buildCommand(
            displayName: "Generating the API of \(name)", executable: tool,
            arguments: [name] + inputs.map(\.path) + ["--"] + outputs.map(\.path), inputFiles: inputs,
            outputFiles: outputs)
    }
}

#if canImport(XcodeProjectPlugin)
import XcodeProjectPlugin

extension LibrettoGenerator: XcodeBuildToolPlugin {
    func createBuildCommands(context: XcodePluginContext, target: XcodeTarget) throws -> [Command] {
        let files = target.inputFiles.map(\.url)
        let tool = try context.tool(named: "LibrettoGeneratorTool").url
        return [command(running: tool, for: target.displayName, with: files, into: context.pluginWorkDirectoryURL)]
    }
}
#endif
