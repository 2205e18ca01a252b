/// Writes the declarations of models, each with those that are declared inside it.
struct ModelPrinter {
    private let models: Models
    /// The types to write, by their owners and in the order of their names.
    private var declared: [TypeName.Owner: [(name: String, shape: Shape)]] = [:]
    /// The top-level names that an inner type may hide.
    private let hiddenNames: Set<String>

    /// Only the types that `routes` need are written.
    init(_ models: Models, for routes: [RouteCode]) {
        self.models = models
        for shape in models.types(neededBy: routes.flatMap(\.shapes)) {
            if let name = models.name(of: shape) { declared[name.owner, default: []].append((name.text, shape)) }
        }
        declared = declared.mapValues { $0.sorted { $0.name < $1.name } }
        hiddenNames = TypeSpeller.impliedNames.union(models.innerNames.values.joined())
    }

    var topLevel: [(name: String, shape: Shape, lines: [String])] {
        declared[.module, default: []].map { name, shape in
            (name, shape, declaration(of: shape, named: name) + alias(of: name))
        }
    }

    /// One group of lines for each type inside `owner`.
    func declarations(in owner: TypeName.Owner) -> [[String]] {
        declared[owner, default: []].map { declaration(of: $0.shape, named: $0.name) }
    }

    /// It is empty unless an inner type may hide the top-level `name`.
    func alias(of name: String, isDeprecated: Bool = false) -> [String] {
        guard hiddenNames.contains(name) else { return [] }
        let docs = ["", "/// `\(name)`, for where an inner type has that name."]
        let alias = "public typealias \(TypeSpeller.alias(of: name)) = \(name)"
        return docs + (isDeprecated ? [PropertyPrinter.deprecation] : []) + [alias]
    }

    private func declaration(of shape: Shape, named name: String) -> [String] {
        let speller = TypeSpeller(models, in: .type(shape))
        func declaration(_ keyword: String, docs: String, protocols: [String], members: [[String]]) -> [String] {
            let adopted = protocols + (models.errors.contains(shape) ? ["Error"] : [])
            let head = "public nonisolated \(keyword) \(name): \(adopted.joined(separator: ", "))"
            return docs.documentation + .block(head, members + declarations(in: .type(shape)))
        }
        switch shape {
        case .record(let index):
            let printer = RecordPrinter(record: models.records[index], speller: speller)
            return declaration(
                "struct", docs: printer.record.docs, protocols: printer.protocols, members: printer.members)
        case .union(let index):
            let printer = UnionPrinter(union: models.unions[index], speller: speller)
            return declaration(
                "enum", docs: printer.union.docs, protocols: ["GeneratedUnion"], members: printer.members)
        case .choice(let index):
            let choice = models.choices[index]
            return declaration(
                "struct", docs: choice.docs, protocols: ["GeneratedChoice"], members: Self.members(of: choice))
        default: return []
        }
    }

    private static func members(of choice: Models.Choice) -> [[String]] {
        let values = choice.values.map {
            "public static var \($0.name.escapedName): Self { Self(rawValue: \($0.text.literal)) }"
        }
        let texts = [String].list("[", choice.values.map { [$0.text.literal] }, "]")
        return [
            ["public let rawValue: String"], ["public init(rawValue: String) { self.rawValue = rawValue }"], values,
            .computed("public static var knownValues: [String]", texts),
        ]
    }
}
