import LibrettoPlumbing

/// A Swift package for an API: a library of routes, models and a client, and a library of sample replies.
public struct SwiftPackage: Sendable {
    /// Where the package gets Libretto from.
    public enum SDKLocation: Sendable {
        /// A checkout. A relative path starts at the package's folder.
        case path(String)
        /// A git repository, from this release's version up to the next major one.
        case repository(String)
    }

    /// The name of the package and of its library.
    public let module: String
    /// The text of each file, by its path in the package.
    public let files: [String: String]

    /// - Parameters:
    ///   - endpoints: The operations to write. Their names and types are the same whichever are chosen.
    ///   - baseURL: Replaces the description's servers.
    ///   - types: Swift types to use, by keys such as `number`, `string:uuid`, `Money` and `Order.total`.
    public init(
        catalog: Catalog, endpoints: [Endpoint], module: String, sdk: SDKLocation, baseURL: URL? = nil,
        types: [String: String] = [:]
    ) throws {
        try Self.check(module: module)
        guard !endpoints.isEmpty else {
            throw ApplicationError("The description has no operations to make a package of.")
        }
        let contents = try CatalogReader.contents(of: catalog, module: module, baseURL: baseURL, types: types)
        var files = PackagePrinter(APIPrinter(contents, ids: Set(endpoints.map(\.id))), module: module).files
        files[PackageFolder.manifest] = Self.manifest(module: module, sdk: sdk)
        self.module = module
        self.files = Dictionary(uniqueKeysWithValues: files.map { ($0, PackageFolder.marking($1, at: $0)) })
    }

    /// Throws an `ApplicationError` if a package cannot have this name.
    public static func check(module: String) throws {
        guard module.isModuleName else {
            throw ApplicationError("A module's name is a capital and then letters or digits, such as PetStore.")
        }
        let isTaken = ReservedNames.types.contains(module)
        let isModule = ["CCurl", "CLibretto", "CZlib", "Synchronization", "Testing", "PackageDescription"].contains(
            module)
        guard !isTaken, !isModule, !module.hasPrefix("Libretto") else {
            throw ApplicationError("Swift or Libretto uses the name \(module). Choose another.")
        }
    }

    private static func manifest(module: String, sdk: SDKLocation) -> String {
        let dependency: String
        var identity = "Libretto"
        switch sdk {
        case .path(let path): dependency = ".package(name: \"Libretto\", path: \(path.literal))"
        case .repository(let address):
            dependency = ".package(url: \(address.literal), from: \(Release.version.literal))"
            let last = address.split { $0 == "/" || $0 == ":" }.last.map(String.init) ?? address
            identity = last.hasSuffix(".git") ? String(last.dropLast(4)) : last
        }
        return """
            import PackageDescription

            let package = Package(
                name: "\(module)",
                platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
                products: [
                    .library(name: "\(module)", targets: ["\(module)"]),
                    .library(name: "\(module)Testing", targets: ["\(module)Testing"]),
                ],
                dependencies: [\(dependency)],
                targets: [
                    .target(name: "\(module)", dependencies: [.product(name: "Libretto", package: \(identity.literal))]),
                    .target(
                        name: "\(module)Testing",
                        dependencies: ["\(module)", .product(name: "LibrettoTesting", package: \(identity.literal))]),
                ],
                swiftLanguageModes: [.v6]
            )

            """
    }
}

extension String {
    /// Whether it can name a module and start the name of a type.
    var isModuleName: Bool {
        let isWord = utf8.allSatisfy { $0.isAlphanumeric || $0 == UInt8(ascii: "_") }
        return isWord && utf8.count <= 100 && utf8.first?.isUppercase == true
    }
}
