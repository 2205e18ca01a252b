/// Writes the stored properties of a record or a route, and the initializer that sets them.
struct PropertyPrinter {
    static let deprecation: String = "@available(*, deprecated)"

    let speller: TypeSpeller
    /// Whether a property keeps an indirect record on the heap. A route needs not, as nothing holds a route.
    var boxesRecords: Bool = false

    func declaration(of property: Models.Property) -> [String] {
        let type = speller.spelling(of: property.shape)
        let declared = "public var \(property.name.escapedName): \(type)"
        let docs = property.docs.documentation
        guard hasStorage(property) else { return docs + [declared] }
        // Generated code uses the storage, and so draws no warning for what is deprecated.
        let storage = property.name.storageName
        let getter = unboxing(storage, of: property)
        let setter = "\(storage) = \(boxing("newValue", for: property))"
        return docs + (property.isDeprecated ? [Self.deprecation] : []) + [
            "\(declared) { get { \(getter) } set { \(setter) } }",
            "private var \(storage): \(storedType(of: property))",
        ]
    }

    /// - Parameter extra: A last parameter, and the statement that stores it.
    func initializer(of properties: [Models.Property], extra: (parameter: String, line: String)? = nil) -> [String] {
        var parameters = properties.map { property in
            let shape = property.argument == .value ? property.shape.unwrapped : property.shape
            let initial = property.initial ?? (shape.isOptional && property.argument == .usual ? "nil" : nil)
            let declared = "\(property.name.escapedName): \(speller.spelling(of: shape))"
            return [declared + (initial.map { " = " + $0 } ?? "")]
        }
        var lines = properties.map { "self.\(storedName(of: $0)) = \(boxing($0.name.escapedName, for: $0))" }
        if let extra {
            parameters.append([extra.parameter])
            lines.append(extra.line)
        }
        guard !lines.isEmpty else { return ["public init() {}"] }
        return [String].list("public init(", parameters, ") {") + lines.indented + ["}"]
    }

    /// The stored property that holds `property`.
    func storedName(of property: Models.Property) -> String {
        hasStorage(property) ? property.name.storageName : property.name
    }

    private func hasStorage(_ property: Models.Property) -> Bool { isBoxed(property) || property.isDeprecated }

    private func isBoxed(_ property: Models.Property) -> Bool {
        boxesRecords && property.shape.inlineRecord.map { speller.models.records[$0].isIndirect } ?? false
    }

    private func storedType(of property: Models.Property) -> String {
        guard isBoxed(property) else { return speller.spelling(of: property.shape) }
        let box = "Boxed<\(speller.spelling(of: property.shape.innermost))>"
        if property.shape.isPatch { return "PatchField<\(box)>" }
        return property.shape.isOptional ? box + "?" : box
    }

    private func boxing(_ value: String, for property: Models.Property) -> String {
        guard isBoxed(property) else { return value }
        if property.shape.isPatch { return "Boxed.wrapping(field: \(value))" }
        return property.shape.isOptional ? "Boxed.wrapping(\(value))" : "Boxed(\(value))"
    }

    private func unboxing(_ storage: String, of property: Models.Property) -> String {
        guard isBoxed(property) else { return storage }
        if property.shape.isPatch { return "Boxed.unwrapping(field: \(storage))" }
        return storage + (property.shape.isOptional ? "?.value" : ".value")
    }
}
