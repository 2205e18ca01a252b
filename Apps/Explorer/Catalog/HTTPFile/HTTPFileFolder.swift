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
    /// The later wins. The last two are not meant to be committed, so their values are secrets.
    private static let environmentFiles: [String] = [
        "http-client.env.json", "http-client.private.env.json", "http-client.env.json.user",
    ]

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

    /// The variables of `$shared`, under those of the environment.
    func variables(ofEnvironment name: String?) throws -> TemplateVariables {
        let folder = searched.first { folder in Self.environmentFiles.contains { file($0, in: folder) != nil } } ?? url
        var shared: [String: TemplateVariables.Value] = [:]
        var own: [String: TemplateVariables.Value] = [:]
        var names: [String] = []
        for (index, fileName) in Self.environmentFiles.enumerated() {
            guard let file = file(fileName, in: folder) else { continue }
            let json = try Self.environments(in: file)
            names += json.keys.filter { !$0.hasPrefix("$") }
            for (key, value) in json["$shared"].members {
                shared[key] = value.scalarText.map { .init(Template(saved: $0), isSecret: index > 0) }
            }
            for (key, value) in name.map({ json[$0].members }) ?? JSON.missing.members {
                own[key] = value.scalarText.map {
                    .init(Template(saved: $0), source: .environment, isSecret: index > 0)
                }
            }
        }
        if let name, !names.contains(name), dotenvFile(named: [".env." + name]) == nil {
            let known =
                names.isEmpty
                ? "No http-client.env.json names any, and there is no .env.\(name)."
                : "There is \(names.unique { $0 }.listed())."
            throw CatalogError(.unknownEndpoint, "There is no environment '\(name)'. \(known)")
        }
        for (key, value) in shared { own["$shared " + key] = value }
        return TemplateVariables(shared).overridden(by: TemplateVariables(own))
    }

    /// The values of the nearest `.env.NAME` or `.env`. In one folder, the environment's own file is the only one read.
    func dotenv(ofEnvironment name: String?) -> [String: String] {
        guard let file = dotenvFile(named: (name.map { [".env." + $0] } ?? []) + [".env"]),
            let data = try? DocumentText.utf8(LocalFile.read(file, limits: HTTPFileReader.limits, allowsPipes: false))
        else { return [:] }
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

    private static func environments(in file: URL) throws -> JSON {
        let data = try DocumentText.utf8(LocalFile.read(file, limits: HTTPFileReader.limits, allowsPipes: false))
        let text = JSONTokens.removingComments(from: String(decoding: data, as: UTF8.self))
        if text.trimmed.isEmpty { return [:] }
        guard let json = try? JSON(parsing: text), json.kind == .object else {
            throw CatalogError(.malformed, "\(file.path) is not a JSON object of environments.")
        }
        return json
    }
}
