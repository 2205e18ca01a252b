import LibrettoPlumbing

/// What a target's `libretto.yaml` or `libretto.json` asks of the build plugin.
package struct GeneratorSettings {
    private static let keys: [String] = ["tags", "operations", "overlays", "types"]

    package private(set) var tags: [String] = []
    package private(set) var operations: [String] = []
    package private(set) var overlays: [URL] = []
    package private(set) var types: [String: String] = [:]

    package init() {}

    /// Throws for anything that it would otherwise have to ignore.
    package init(contentsOf file: URL) throws {
        let limits = DescriptionLimits()
        let data = try LocalFile.read(file, limits: limits, allowsPipes: false)
        do {
            try read(DocumentText.parse(data, limits: limits).json, in: file.deletingLastPathComponent())
        } catch {
            throw UsageError("\(file.path): \(error)")
        }
    }

    private mutating func read(_ json: JSON, in folder: URL) throws {
        let known = "Its keys are \(Self.keys.joined(separator: ", "))."
        guard json.kind == .object || json.isNull else { throw UsageError("It has to be a mapping. " + known) }
        guard !RepeatedKeys.exist(in: json) else {
            throw UsageError("A key is written twice.")
        }
        if let key = json.keys.first(where: { !Self.keys.contains($0) }) {
            throw UsageError("'\(key)' is not a setting. " + known)
        }
        tags = try Self.names(under: "tags", in: json)
        operations = try Self.names(under: "operations", in: json)
        if tags.isEmpty, operations.isEmpty, json["tags"].exists || json["operations"].exists {
            throw UsageError("Its tags and operations choose nothing. To generate every operation, leave both out.")
        }
        overlays = try Self.names(under: "overlays", in: json).map { URL(filePath: $0, relativeTo: folder).absoluteURL }
        guard let given = json["types"].present else { return }
        guard let types = try? given.get(as: [String: String].self) else {
            throw UsageError("'types' has to be a mapping to Swift types, such as {number: Decimal}.")
        }
        self.types = types
    }

    private static func names(under key: String, in json: JSON) throws -> [String] {
        guard let list = json[key].present else { return [] }
        let names = list.elements.compactMap(\.scalarText)
        guard list.kind == .array, names.count == list.count else {
            throw UsageError("'\(key)' has to be a list of names, such as [a, b].")
        }
        return names
    }
}
