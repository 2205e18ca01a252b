import ExplorerExport
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What `swift --package` is asked for.
struct PackageOptions: Sendable {
    let folder: URL
    let module: String
    let sdk: SwiftPackage.SDKLocation
    let tags: [String]
    let types: [String: String]
    /// Whether to compare the folder with the package, and write nothing.
    let onlyChecks: Bool

    /// `nil` without `--package`.
    init?(_ arguments: ArgumentList) throws {
        guard let folder = try arguments.file(.package) else {
            guard let option = [Option.name, .libretto, .tag, .type, .check].first(where: arguments.has) else {
                return nil
            }
            throw UsageError("--\(option.rawValue) is for a package: add --package DIR.")
        }
        guard let module = arguments[.name] else {
            throw UsageError("--package needs the module's name: add --name MODULE.")
        }
        guard !arguments.has(.output) else { throw UsageError("--package does not go with --output.") }
        do { try SwiftPackage.check(module: module) } catch { throw UsageError("\(error)") }
        self.folder = folder
        self.module = module
        tags = arguments.values(of: .tag)
        types = try Self.types(in: arguments.values(of: .type))
        onlyChecks = arguments.has(.check)
        sdk = try arguments.path(.libretto).map { try Self.location($0, from: folder) } ?? .path("../Libretto")
    }

    private static func types(in pairs: [String]) throws -> [String: String] {
        var types: [String: String] = [:]
        for pair in pairs {
            guard case (let key, let type?) = pair.cut(at: "=") else {
                throw UsageError("--type needs KEY=TYPE, such as number=Decimal.")
            }
            guard types.updateValue(type, forKey: key) == nil else { throw UsageError("--type names \(key) twice.") }
        }
        return types
    }

    /// A relative path stays relative, so that the manifest names nothing of this machine.
    private static func location(_ text: String, from folder: URL) throws -> SwiftPackage.SDKLocation {
        if text.contains("://") || text.hasPrefix("git@") { return .repository(text) }
        let checkout = URL(filePath: text).absoluteURL
        guard FileManager.default.fileExists(atPath: checkout.appending(path: "Package.swift").path) else {
            throw UsageError("--libretto needs a git URL or a checkout of Libretto, and \(text) has no Package.swift.")
        }
        if text.hasPrefix("/") { return .path(text) }
        let from = realComponents(of: folder)
        let target = realComponents(of: checkout)
        let shared = zip(from, target).prefix { $0 == $1 }.count
        guard shared < max(from.count, target.count) else { throw UsageError("--package needs a folder of its own.") }
        return .path((from.dropFirst(shared).map { _ in ".." } + target.dropFirst(shared)).joined(separator: "/"))
    }

    /// With the links followed in as much of the path as exists.
    private static func realComponents(of url: URL) -> [String] {
        url.standardized.pathComponents.dropFirst().reduce(URL(filePath: "/")) {
            $0.appending(path: $1).resolvingSymlinksInPath()
        }.pathComponents
    }
}
