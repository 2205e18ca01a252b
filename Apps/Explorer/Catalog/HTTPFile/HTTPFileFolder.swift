import LibrettoPlumbing

/// What a `.http` file is given from outside.
public struct HTTPFileEnvironment: Sendable {
    /// The environment of `http-client.env.json` to use.
    public var name: String?
    /// Those of a Postman environment, which count as the environment's.
    public var variables: TemplateVariables = TemplateVariables()
    /// Values that win over all others.
    public var given: [String: String] = [:]
    /// What `{{$processEnv NAME}}` reads.
    public let process: [String: String]

    /// With no environment chosen.
    public init(process: [String: String]) { self.process = process }
}

/// The files around a `.http` file that hold its variables.
struct HTTPFileFolder: Sendable {
    let url: URL
    /// The nearest folder that has `.git`. A home folder that is kept in git is no project.
    let project: URL?
    /// From the file's own folder up to the project's.
    private let searched: [URL]

    init(of file: URL, home: String?) {
        let start = file.deletingLastPathComponent()
        url = SavedRequest.realPath(start.path).map { URL(filePath: $0) } ?? start
        let home = home.flatMap(SavedRequest.realPath)
        let above = Array(
            sequence(first: url) { $0.deletingLastPathComponent() }.prefix(256).prefix {
                $0.path != "/" && $0.path != home
            })
        let root = above.firstIndex { access($0.path + "/.git", F_OK) == 0 }
        project = root.map { above[$0] }
        searched = root.map { Array(above[...$0]) } ?? [url]
    }

    /// What the nearest environment files give.
    func environments(choosing name: String?) throws -> HTTPFileEnvironments {
        let nearest = searched.first { folder in HTTPFileEnvironments.fileNames.contains { file($0, in: folder) != nil }
        }
        let environments = try HTTPFileEnvironments(choosing: name) { file($0, in: nearest ?? url) }
        let names = environments.names
        if let name, !names.contains(name), dotenvFile(named: [".env." + name]) == nil {
            let known =
                names.isEmpty
                ? "No http-client.env.json names any, and there is no .env.\(name)."
                : "There is \(names.unique { $0 }.listed())."
            throw CatalogError(.unknownEndpoint, "There is no environment '\(name)'. \(known)")
        }
        return environments
    }

    /// The values of the nearest `.env.NAME` or `.env`. In one folder, the environment's own file is the only one read.
    func dotenv(ofEnvironment name: String?) throws -> [String: String] {
        guard let file = dotenvFile(named: (name.map { [".env." + $0] } ?? []) + [".env"]) else { return [:] }
        let data = try DocumentText.utf8(HTTPFileReader.read(file, named: file.path))
        var values: [String: String] = [:]
        for line in String(decoding: data, as: UTF8.self).split(whereSeparator: \.isNewline) {
            guard case (let head, let tail?) = line.trimmed.cut(at: "="), !head.hasPrefix("#") else { continue }
            let name = head.hasPrefix("export ") ? head.dropFirst("export ".count).trimmed : head.trimmed
            let value = tail.trimmed
            if let quote = value.first, "\"'".contains(quote), let end = value.dropFirst().lastIndex(of: quote) {
                values[name] = String(value[..<end].dropFirst())
            } else {
                values[name] = value.cut(at: " #").head.trimmed
            }
        }
        return values
    }

    private func dotenvFile(named names: [String]) -> URL? {
        searched.lazy.flatMap { folder in names.compactMap { file($0, in: folder) } }.first
    }

    /// A link may not lead out of the project, since the file may be a stranger's.
    private func file(_ name: String, in folder: URL) -> URL? {
        guard let real = SavedRequest.realPath(folder.path + "/" + name) else { return nil }
        let root = (project ?? url).path
        guard root == "/" || real.hasPrefix(root + "/") else { return nil }
        return URL(filePath: real)
    }
}
