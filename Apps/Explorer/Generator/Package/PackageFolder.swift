import LibrettoPlumbing

/// The folder of a generated package, in which the user may keep files too.
///
/// A generated file starts with a mark that names its own path. So a copy of it, or one whose mark was taken out, is
/// the user's.
public struct PackageFolder {
    /// What writing a package would do.
    private struct Plan {
        var changed: [(path: String, data: Data)] = []
        var stale: [String] = []
        var ownsManifest: Bool = true
    }

    static let manifest: String = "Package.swift"

    private let root: URL

    /// The folder need not exist yet.
    public init(_ root: URL) { self.root = root }

    static func marking(_ text: String, at path: String) -> String {
        let version = path == manifest ? "// swift-tools-version: 6.2\n" : ""
        return version + mark(of: path) + "\n// Generating again replaces this file.\n\n" + text
    }

    /// The 1 is the version of this way of marking.
    private static func mark(of path: String) -> String { "// libretto-generated 1: " + path }

    /// Writes the package, and removes the generated files that it no longer has.
    ///
    /// Nothing is written if a source of the user's is in the way. A manifest of the user's is kept.
    /// - Returns: Whether the manifest is the package's own.
    @discardableResult
    public func write(_ package: SwiftPackage) throws -> Bool {
        let plan = try plan(for: package)
        for (path, data) in plan.changed {
            let folder = url(path).deletingLastPathComponent()
            try attempt("create", folder) {
                try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
            }
            try AtomicFile.write(data, to: url(path).path)
        }
        for path in plan.stale { try remove(path) }
        return plan.ownsManifest
    }

    /// The paths that `write` would add, change or remove. It throws where `write` would refuse.
    public func outdatedFiles(for package: SwiftPackage) throws -> [String] {
        let plan = try plan(for: package)
        return (plan.changed.map(\.path) + plan.stale).sorted()
    }

    private func plan(for package: SwiftPackage) throws -> Plan {
        var plan = Plan()
        for (path, text) in package.files.sorted(by: { $0.key < $1.key }) {
            let old = try contents(at: path)
            if let old, !Self.isMarked(old, as: path) {
                guard path == Self.manifest else {
                    throw ApplicationError(
                        "\(url(path).path) is not a generated file, so nothing was written. Move it away.")
                }
                plan.ownsManifest = false
            } else if old?.filter({ $0 != 0x0D }) != Data(text.utf8) {
                // An unchanged file keeps its date, and so is not compiled again. Git may have changed its line ends.
                plan.changed.append((path, Data(text.utf8)))
            }
        }
        // A manifest of the user's may have other generated modules too.
        let folders =
            plan.ownsManifest ? ["Sources/"] : ["Sources/\(package.module)/", "Sources/\(package.module)Testing/"]
        let others = try sourceFiles(in: folders).filter { package.files[$0] == nil }
        plan.stale = try others.filter {
            try $0.containsBytes(of: "/Generated/") && Self.isMarked(contents(at: $0) ?? Data(), as: $0)
        }
        // Swift cannot build a module that has two files of one name, in whichever folders.
        let identity = { (path: String) in path.pieces(between: "/").prefix(2) + [url(path).lastPathComponent] }
        let taken = Set(package.files.keys.map(identity))
        if let path = others.first(where: { taken.contains(identity($0)) && !plan.stale.contains($0) }) {
            throw ApplicationError("\(url(path).path) has a generated file's name, so nothing was written. Rename it.")
        }
        return plan
    }

    /// Removes a file, and the folders that this leaves empty.
    private func remove(_ path: String) throws {
        var item = url(path)
        for _ in path.pieces(between: "/") {
            try attempt("remove", item) { try FileManager.default.removeItem(at: item) }
            item.deleteLastPathComponent()
            guard (try? FileManager.default.contentsOfDirectory(atPath: item.path))?.isEmpty == true else { return }
        }
    }

    private func url(_ path: String) -> URL { root.appending(path: path) }

    private func contents(at path: String) throws -> Data? { try Data(regularFileAt: url(path).path) }

    private static func isMarked(_ data: Data, as path: String) -> Bool {
        // Git may have changed the line ends.
        let lines = data.prefix(1000).split { $0 == 0x0A || $0 == 0x0D }.prefix(2)
        return lines.contains { String(decoding: $0, as: UTF8.self) == mark(of: path) }
    }

    private func sourceFiles(in folders: [String]) throws -> [String] {
        try folders.filter { FileManager.default.fileExists(atPath: url($0).path) }.flatMap { folder in
            let found = try attempt("list", url(folder)) {
                try FileManager.default.subpathsOfDirectory(atPath: url(folder).path)
            }
            return found.filter { $0.hasSuffix(".swift") }.map { folder + $0 }
        }
    }

    private func attempt<Value>(_ action: String, _ url: URL, _ work: () throws -> Value) throws -> Value {
        do { return try work() } catch { throw FileError(action, url.path) }
    }
}
