import Foundation
import TestSupport
import Testing

/// Builds exported Swift against the modules and objects that the tests themselves were built from.
enum Compiler {
    static let flags =
        ["swiftc", "-swift-version", "6", "-warnings-as-errors", "-I", Project.products.path + "/Modules"]
        + ["-module-cache-path", Project.products.path + "/ModuleCache", "-wmo", "-module-name", "Exported"]
        + ["CCurl", "CLibretto", "CZlib"].flatMap { ["-I", Project.root.path + "/Modules/" + $0] }

    /// What the compiler has to say against `source`.
    static func complaints(about source: String, onMainActor: Bool = false) async throws -> String {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let file = try folder.write(source, to: "Routes.swift")
        // Some faults, such as a struct that contains itself, show only after type checking.
        let isolation = onMainActor ? ["-default-isolation", "MainActor"] : []
        let result = try await run(
            flags + isolation + ["-parse-as-library", "-emit-sil", "-o", "/dev/null", file.path], seconds: 3000)
        return result.status == 0 ? "" : "Status \(result.status): " + result.errors.prefix(4000)
    }

    /// The lines that `main` prints when it is built with `files`.
    static func output(of main: String, with files: [String], environment: [String: String]) async throws -> [String] {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let sources =
            try files.enumerated().map { try folder.write($1, to: "File\($0).swift").path }
            + [folder.write("import Libretto\nimport LibrettoAPISupport\n" + main, to: "main.swift").path]
        let build = try await run(flags + sources + objects() + ["-o", folder["program"].path], seconds: 900)
        try #require(build.status == 0, "\(build.errors.prefix(4000))")
        let result = try await run([folder["program"].path], environment: environment)
        try #require(result.status == 0, "\(result.lines.suffix(2)) \(result.errors.prefix(2000))")
        return result.lines
    }

    /// A module's build folder keeps the objects of deleted sources, so the test bundle's own list is read.
    private static func objects() throws -> [String] {
        let bundle = URL(filePath: CommandLine.arguments[0]).deletingPathExtension().lastPathComponent
        let list = try String(
            contentsOf: Project.products.appending(path: "\(bundle).product/Objects.LinkFileList"), encoding: .utf8)
        let modules = try FileManager.default.contentsOfDirectory(atPath: Project.root.path + "/Modules")
        return list.split(separator: "\n").map { $0.trimmingCharacters(in: ["'"]) }.filter { path in
            let parts = path.split(separator: "/").suffix(2)
            return modules.contains { parts.first == $0 + ".build" || parts.last == $0 + ".o" }
        }
    }
}
