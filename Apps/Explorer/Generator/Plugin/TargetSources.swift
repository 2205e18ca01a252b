import LibrettoPlumbing

/// The Swift that the build plugin adds to a target.
public struct TargetSources: Sendable {
    /// The text of each file.
    public let texts: [String]
    /// What could not be read, or matched nothing.
    public let warnings: [String]

    /// - Parameters:
    ///   - inputs: The files whose changes the build notices. The description is among them, and no other is used.
    ///   - fileCount: How many files to spread the code over.
    public init(target: String, inputs: [URL], fileCount: Int) throws {
        let files = TargetFiles(inputs)
        let description = try files.description(of: target)
        let settings = try files.settings(beside: description).map(GeneratorSettings.init) ?? GeneratorSettings()
        try files.checkHas(settings.overlays)
        let overlays = try settings.overlays.map(Overlay.init(contentsOf:))
        let catalog = try Catalog(contentsOf: description, overlays: overlays)
        try files.checkHas(catalog.referencedFiles)
        let endpoints = try catalog.endpoints(named: settings.operations, orTagged: settings.tags)
        guard !endpoints.isEmpty else { throw ApplicationError("\(description.path) has no operations.") }
        let module = target.isModuleName ? target : target.typeName
        let contents = try CatalogReader.contents(of: catalog, module: module, baseURL: nil, types: settings.types)
        texts = Self.spread(APIPrinter(contents, ids: Set(endpoints.map(\.id))), over: fileCount)
        warnings = catalog.generatorWarnings
    }

    /// A declaration's file follows from its name, so that a change to the description leaves most files as they are.
    private static func spread(_ api: APIPrinter, over count: Int) -> [String] {
        var files = [[[String]]](repeating: [APIPrinter.imports], count: count)
        // The routes are of no use to another target without the client's own types.
        files[0] = [APIPrinter.imports.map { "@_exported " + $0 }, api.client]
        let routes = api.operations.map { (name: $0.route.name, lines: api.declaration(of: $0)) }
        for (name, lines) in routes + api.modelPrinter.topLevel.map({ ($0.name, $0.lines) }) {
            files[name.utf8.reduce(0) { $0 + Int($1) } % count].append(lines)
        }
        return files.map(\.sourceText)
    }
}
