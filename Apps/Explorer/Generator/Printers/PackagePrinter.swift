import LibrettoPlumbing

/// Puts a package's declarations in its source files.
struct PackagePrinter {
    /// Shared types are put in several files once there are more than this.
    private static let typesInAFile: Int = 150

    private let api: APIPrinter
    private let module: String
    /// The start of the file's name for each route.
    private var groups: [String: String] = [:]

    init(_ api: APIPrinter, module: String) {
        self.api = api
        self.module = module
        // Some file systems ignore case.
        var spellings: [String: String] = [:]
        for operation in api.contents.operations {
            let preferred = operation.endpoint.map(Self.group) ?? ""
            let group = spellings[preferred.lowercased()] ?? preferred
            spellings[preferred.lowercased()] = group
            groups[operation.route.name] = group
        }
    }

    private var models: Models { api.contents.models }

    /// The texts of the two targets' files, by their paths in the package.
    var files: [String: String] {
        var sources = ["Client": [api.client]]
        for operation in api.operations {
            let group = groups[operation.route.name, default: ""]
            sources["Routes/\(group)Routes", default: []].append(api.declaration(of: operation))
        }
        let files = modelFiles
        for (name, shape, lines) in api.modelPrinter.topLevel {
            sources["Models/" + (files[shape] ?? name), default: []].append(lines)
        }
        var texts: [String: String] = [:]
        for (name, groups) in sources {
            texts["Sources/\(module)/Generated/\(name).swift"] = ([APIPrinter.imports] + groups).sourceText
        }
        // The routes are of no use without the client's own types.
        texts["Sources/\(module)/Generated/Exports.swift"] = [APIPrinter.imports.map { "@_exported " + $0 }].sourceText
        texts["Sources/\(module)Testing/Generated/Samples.swift"] = samples.sourceText
        return texts
    }

    /// Its first tag, or else the first word of its path that is no version.
    private static func group(of endpoint: Endpoint) -> String {
        let segment = endpoint.path.pieces(between: "/").first { segment in
            !["", "api"].contains(segment) && !segment.utf8.contains { $0.isDigit || $0 == UInt8(ascii: "{") }
        }
        return String((endpoint.tags.first ?? segment ?? "Other").typeName.unicodeScalars.prefix(50))
    }

    /// The name of each type's file: that of the one group which uses it, or else a shared one.
    private var modelFiles: [Shape: String] {
        var users: [Shape: String] = [:]
        var shared: Set<Shape> = []
        for route in api.contents.operations.map(\.route) {
            let group = groups[route.name]
            // Each type is visited twice at most: when a group finds it, and when it turns out to be shared.
            var pending = route.shapes
            while let shape = pending.popLast()?.innermost {
                guard shape.isDeclared, users[shape] != group, !shared.contains(shape) else { continue }
                if users[shape] == nil { users[shape] = group } else { shared.insert(shape) }
                pending += models.needs(of: shape)
            }
        }
        var files = users.mapValues { $0 + "Models" }
        for shape in shared {
            let initial = models.name(of: shape)?.text.unicodeScalars.first
            let ending = initial.flatMap { $0.isASCII ? "+\($0)" : nil } ?? ""
            files[shape] = "Shared" + (shared.count > Self.typesInAFile ? ending : "")
        }
        return files
    }

    private var samples: [[String]] {
        let client = api.contents.client
        let base = client.baseURL == nil ? "URL(string: \"https://sample.invalid\")" : "server"
        let function = [
            "/// A client that sends nothing, and answers each `SampleRoute` with the description's example.",
            "public nonisolated static func sampleClient(delay: Duration = .zero) -> NetworkClient {",
            "    NetworkClient(baseURL: \(base), transport: SampleDataTransport(delay: delay))", "}",
        ]
        let conformances = api.operations.compactMap { operation -> [String]? in
            let route = operation.route
            // A sample is sent with the status 200.
            guard route.successes.isEmpty || route.usualOutput != nil else { return nil }
            guard let text = route.output == nil ? "" : operation.endpoint.flatMap(ReplyReader.sample) else {
                return nil
            }
            let data = [String].computed("public var sampleData: Data", ["Data(\(text.literal).utf8)"])
            return (route.isDeprecated ? [PropertyPrinter.deprecation] : [])
                + .block("nonisolated extension \(route.name): SampleRoute", [data])
        }
        let imports = ["import " + module, "import Libretto", "@_exported import LibrettoTesting"]
        return [imports, .block("extension " + client.name, [function])] + conformances
    }
}
