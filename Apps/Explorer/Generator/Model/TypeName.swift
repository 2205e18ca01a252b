/// What a generated type is called. It follows from the type's own place in the description, and from nothing else.
struct TypeName {
    /// What a type is declared in.
    enum Owner: Hashable {
        case module
        case route(String)
        case type(Shape)
    }

    /// The name that is wanted, until `Models.finish` has settled it.
    var text: String
    let owner: Owner
    /// Of two types that want one name, the one with the lower order keeps it, and then that with the lower origin.
    private(set) var order: Int
    private(set) var origin: String
    /// The description's name for it, if it has one.
    private(set) var component: String?

    init(_ words: String, in owner: Owner, order: Int = 0, origin: String = "") {
        text = words.typeName
        self.owner = owner
        self.order = order
        self.origin = origin
    }

    /// `nil` for a schema that is written in place.
    init?(of schema: Schema) {
        guard let name = schema.componentName else { return nil }
        self.init(name, in: .module, origin: schema.id ?? "")
        component = name
    }

    /// The name of a type that derives from this one, such as that of its elements.
    func appending(_ suffix: String) -> TypeName {
        var name = self
        name.text += suffix
        name.component = nil
        if owner == .module { name.order += 1 }
        return name
    }
}

extension Schema {
    private static let listsOfSchemas: Set<String> = ["schemas", "definitions", "$defs"]
    private static let innerSteps: Set<String> = [
        "properties", "additionalProperties", "items", "allOf", "anyOf", "oneOf", "schema", "parameters",
    ]
    private static let structuralSteps: Set<String> = listsOfSchemas.union([
        "components", "paths", "properties", "responses", "content", "application/json", "schema",
    ])

    /// Its name. A reference into the middle of something is named after its whole way there.
    fileprivate var componentName: String? {
        let steps = componentSteps
        let isInside = steps.dropFirst().contains(where: Self.innerSteps.contains)
        guard isInside, !Self.listsOfSchemas.contains(steps[steps.count - 2]) else { return name }
        return steps.filter { !Self.structuralSteps.contains($0) }.joined(separator: " ")
    }

    /// Whether its name says that it is meant for a PATCH, as `EditIssue` and `OrderPatch` do.
    var isNamedAsPatch: Bool {
        let words = (name ?? "").words.map { $0.lowercased() }
        return words.count > 1 && (["edit", "patch", "patched"].contains(words[0]) || words.last == "patch")
    }
}
