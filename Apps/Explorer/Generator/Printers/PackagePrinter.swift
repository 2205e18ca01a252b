/// Writes the source files of a package.
struct PackagePrinter {
    private typealias Operation = PackageContents.Operation

    /// Shared types are put in several files once there are more than this.
    private static let typesInAFile: Int = 150

    let contents: PackageContents
    let catalog: Catalog
    let module: String

    /// The texts of the two targets' files, by their paths in the package.
    /// - Parameter ids: The operations to write, with the types that they need.
    func files(for ids: Set<String>) -> [String: String] {
        let operations = contents.operations.filter { ids.contains($0.endpoint.id) }
        var sources = ["Client": [PackageClientPrinter(contents).declaration(of: catalog)]]
        for (name, text) in SupportSource.files { sources["Support/" + name] = [[text]] }
        for operation in operations {
            sources["Routes/\(operation.group)Routes", default: []].append(declaration(of: operation))
        }
        let printer = PackageModelPrinter(models: contents.models)
        let files = modelFiles
        let needed = types(neededBy: operations.flatMap(\.route.shapes))
        for (name, shape) in needed.map({ (contents.models.spelling(of: $0), $0) }).sorted(by: { $0.0 < $1.0 }) {
            sources["Models/" + (files[shape] ?? name), default: []].append(printer.declaration(of: shape))
        }
        var texts: [String: String] = [:]
        for (name, groups) in sources {
            texts["Sources/\(module)/Generated/\(name).swift"] = ([["import Libretto"]] + groups).sourceText
        }
        // The routes are of no use without the client's own types.
        texts["Sources/\(module)/Generated/Exports.swift"] = "@_exported import Libretto\n"
        texts["Sources/\(module)Testing/Generated/Samples.swift"] = samples(of: operations).sourceText
        return texts
    }

    private func declaration(of operation: Operation) -> [String] {
        var extras: [(name: String, lines: [String])] = []
        if operation.schemeNames != contents.usualSchemeNames {
            let names = [String].list("[", operation.schemeNames.map { [$0.literal] }, "]")
            extras.append(("SecuredRoute", .computed("static var schemeNames: [String]", names)))
        }
        if let server = operation.ownServer {
            let docs = "/// Where it goes, unless the client was given a base URL."
            extras.append(("OwnServerRoute", [docs, "public static var server: String { \(server.literal) }"]))
        }
        return RoutePrinter(models: contents.models).declaration(of: operation.route, adding: extras)
    }

    /// The records, unions and choices that `roots` lead to.
    private func types(neededBy roots: [Shape]) -> Set<Shape> {
        var found: Set<Shape> = []
        var pending = roots
        while let shape = pending.popLast()?.innermost {
            guard shape.isDeclared, found.insert(shape).inserted else { continue }
            pending += contents.models.members(of: shape)
        }
        return found
    }

    /// The name of each type's file: that of the one group which uses it, or else a shared one.
    private var modelFiles: [Shape: String] {
        var groups: [Shape: String] = [:]
        var shared: Set<Shape> = []
        for operation in contents.operations {
            // Each type is visited twice at most: when a group finds it, and when it turns out to be shared.
            var pending = operation.route.shapes
            while let shape = pending.popLast()?.innermost {
                guard shape.isDeclared, groups[shape] != operation.group, !shared.contains(shape) else { continue }
                if groups[shape] == nil { groups[shape] = operation.group } else { shared.insert(shape) }
                pending += contents.models.members(of: shape)
            }
        }
        var files = groups.mapValues { $0 + "Models" }
        for shape in shared {
            let initial = contents.models.spelling(of: shape).utf8.first.flatMap {
                $0 < 0x80 ? Unicode.Scalar($0) : nil
            }
            files[shape] = "Shared" + (shared.count > Self.typesInAFile ? initial.map { "+\($0)" } ?? "" : "")
        }
        return files
    }

    private func samples(of operations: [Operation]) -> [[String]] {
        let base = contents.baseURL == nil ? "URL(string: \"https://sample.invalid\")" : "server"
        let function = [
            "/// A client that sends nothing, and answers each `SampleRoute` with the description's example.",
            "public nonisolated static func sampleClient(delay: Duration = .zero) -> NetworkClient {",
            "    NetworkClient(baseURL: \(base), transport: SampleDataTransport(delay: delay))", "}",
        ]
        let conformances = operations.compactMap { operation -> [String]? in
            let route = operation.route
            guard let text = route.output == nil ? "" : ReplyReader.sample(of: operation.endpoint) else { return nil }
            let data = [String].computed("public var sampleData: Data", ["Data(\(text.literal).utf8)"])
            return (route.isDeprecated ? [PropertyPrinter.deprecation] : [])
                + .block("nonisolated extension \(route.name): SampleRoute", [data])
        }
        let imports = ["import " + module, "import Libretto", "@_exported import LibrettoTesting"]
        return [imports, .block("extension " + contents.clientName, [function])] + conformances
    }
}

extension Shape {
    fileprivate var isDeclared: Bool {
        switch self {
        case .record, .choice, .union: true
        default: false
        }
    }
}
