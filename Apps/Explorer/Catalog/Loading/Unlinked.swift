/// A description whose first file is parsed, and whose references are yet to be followed.
struct Unlinked {
    var linker: Linker
    private let format: DescriptionFormat
    private let location: URL?
    private let document: JSON

    init(_ data: Data, from location: URL?, limits: DescriptionLimits) throws {
        self.location = location
        do {
            let (json, size) = try DocumentText.parse(data, limits: limits)
            format = try DescriptionFormat(of: json)
            linker = Linker(root: format == .postman ? .null : json, size: size, location: location, limits: limits)
            document = json
        } catch let error as CatalogError {
            throw location.map { CatalogError(error.kind, "\($0.displayName): \(error)") } ?? error
        }
    }

    func catalog() -> Catalog {
        let (root, warnings) = linker.finish()
        let name = location?.lastPathComponent ?? "API"
        var catalog =
            format == .postman
            ? PostmanReader(document, fallbackTitle: name).catalog()
            : OpenAPIReader(root: root, isSwagger: format == .swagger, location: location, fallbackTitle: name)
                .catalog()
        catalog.warnings = warnings + catalog.warnings
        if catalog.endpoints.isEmpty { catalog.warnings.append("The description has no operations.") }
        catalog.assignIDs()
        catalog.searchKeys = Deferred { [endpoints = catalog.endpoints] in endpoints.map(SearchKey.init) }
        return catalog
    }
}
