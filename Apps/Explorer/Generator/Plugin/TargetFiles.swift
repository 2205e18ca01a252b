import LibrettoPlumbing

/// The YAML and JSON files of a target that the build plugin generates for.
struct TargetFiles {
    private let files: [URL]

    init(_ files: [URL]) { self.files = files.map(\.standardized) }

    /// The `openapi` file that is nearest to the top.
    func description(of target: String) throws -> URL {
        let candidates = files(named: "openapi")
        let top = candidates.map(\.pathComponents.count).min()
        guard let description = try Self.one(of: candidates.filter { $0.pathComponents.count == top }) else {
            throw UsageError(
                "The target \(target) has no openapi.yaml or openapi.json. Put its description in its folder.")
        }
        return description
    }

    /// `nil` if there is no configuration.
    func settings(beside description: URL) throws -> URL? {
        let folder = description.deletingLastPathComponent()
        return try Self.one(of: files(named: "libretto").filter { $0.deletingLastPathComponent() == folder })
    }

    /// Throws for a file that is not the target's, since the code would go stale when that changed.
    func checkHas(_ used: [URL]) throws {
        let paths = Set(files.map(\.path))
        guard let stranger = used.first(where: { !paths.contains($0.standardized.path) }) else { return }
        throw UsageError(
            "\(stranger.standardized.path) is not among the target's .yaml and .json files. Put it, or a link to it, "
                + "in the target's folder.")
    }

    private func files(named stem: String) -> [URL] {
        files.filter { $0.deletingPathExtension().lastPathComponent == stem }
    }

    private static func one(of candidates: [URL]) throws -> URL? {
        guard candidates.count > 1 else { return candidates.first }
        throw UsageError("The target has both \(candidates[0].path) and \(candidates[1].path). Keep one.")
    }
}
