/// Writes the stored properties of a record or a route, and the initializer that sets them.
struct PropertyPrinter {
    static let deprecation: String = "@available(*, deprecated)"

    let models: Models
    /// Whether a property keeps an indirect record on the heap. A route needs not, as nothing holds a route.
    var boxesRecords: Bool = false

    func declaration(of property: Models.Property, isConstant: Bool = false) -> [String] {
        let type = models.spelling(of: property.shape)
        let declared = "\(property.name.escapedName): \(type)"
        let docs = models.form.comment(property.docs)
        guard models.form == .package else {
            return docs + ["\(isConstant ? "let" : "var") \(declared)\(property.initial.map { " = " + $0 } ?? "")"]
        }
        let isBoxed = isBoxed(property)
        guard isBoxed || property.isDeprecated else { return docs + ["public var " + declared] }
        // The package's own code uses the storage, and so draws no warning for what is deprecated.
        let value = value(of: property)
        return docs + (property.isDeprecated ? [Self.deprecation] : []) + [
            "public var \(declared) { get { \(value) } set { \(value) = newValue } }",
            "private var \(property.name.storageName): \(isBoxed ? "Boxed<\(type)>" : type)",
        ]
    }

    /// - Parameter extra: A last parameter, and the statement that stores it.
    func initializer(of properties: [Models.Property], extra: (parameter: String, line: String)? = nil) -> [String] {
        var parameters = properties.map { property in
            let initial = property.initial ?? (property.shape.isOptional ? "nil" : nil)
            let declared = "\(property.name.escapedName): \(models.spelling(of: property.shape))"
            return [declared + (initial.map { " = " + $0 } ?? "")]
        }
        var lines = properties.map { assignment(of: $0.name.escapedName, to: $0) }
        if let extra {
            parameters.append([extra.parameter])
            lines.append(extra.line)
        }
        let opening = models.form == .package ? "public init(" : "init("
        guard !lines.isEmpty else { return [opening + ") {}"] }
        return [String].list(opening, parameters, ") {") + lines.indented + ["}"]
    }

    /// - Parameter extra: The name of a further property to compare.
    func equality(of properties: [Models.Property], extra: String? = nil) -> [String] {
        var additions = properties.map { property in
            let (label, path) = (property.shape.plainName.map { $0 + ": " } ?? "", path(of: property))
            return "comparison.add(\(label)left.\(path), right.\(path))"
        }
        if let extra { additions.append("comparison.add(left.\(extra), right.\(extra))") }
        guard !additions.isEmpty else { return [] }
        return .block(
            "public static func == (left: Self, right: Self) -> Bool",
            [["var comparison = PropertyComparison()"] + additions + ["return comparison.isEqual"]])
    }

    /// The statement that gives `property` its first value.
    func assignment(of expression: String, to property: Models.Property) -> String {
        isBoxed(property)
            ? "self.\(property.name.storageName) = Boxed(\(expression))" : "\(value(of: property)) = \(expression)"
    }

    /// The expression that reads `property` inside its own type.
    func value(of property: Models.Property) -> String { "self." + path(of: property) }

    private func path(of property: Models.Property) -> String {
        if isBoxed(property) { return property.name.storageName + ".value" }
        return property.isDeprecated ? property.name.storageName : property.name
    }

    private func isBoxed(_ property: Models.Property) -> Bool {
        boxesRecords && property.shape.inlineRecord.map { models.records[$0].isIndirect } ?? false
    }
}
