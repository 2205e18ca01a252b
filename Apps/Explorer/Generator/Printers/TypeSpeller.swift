/// Spells types as code inside one declaration has to.
struct TypeSpeller {
    /// The names that a type may have inside it though no model declares them.
    static let impliedNames: Set<String> = ["ID", "Success", "Failure"]

    let models: Models
    /// The declaration and those around it, innermost first.
    private let scopes: [TypeName.Owner]

    init(_ models: Models, in owner: TypeName.Owner) {
        self.models = models
        scopes = models.scopes(from: owner)
    }

    /// The second name of a top-level type, for the places where an inner type hides the first.
    static func alias(of name: String) -> String { "_" + name }

    func spelling(of shape: Shape) -> String {
        switch shape {
        case .string, .quotedString: "String"
        case .int: "Int"
        case .unsigned: "UInt64"
        case .double: "Double"
        case .decimal: "Decimal"
        case .bool: "Bool"
        case .json: "JSON"
        case .data: "Data"
        case .timestamp: "Timestamp"
        case .calendarDate: "CalendarDate"
        case .unixTime: "UnixTime"
        case .upload: "UploadContent"
        case .uploadPart: "UploadPart"
        case .custom(let type): type
        case .array(let element): "[\(spelling(of: element))]"
        case .dictionary(let value): "[String: \(spelling(of: value))]"
        case .optional(let inner): spelling(of: inner) + "?"
        case .patch(let inner): "PatchField<\(spelling(of: inner))>"
        case .record(let index): spelling(of: models.records[index].name)
        case .choice(let index): spelling(of: models.choices[index].name)
        case .union(let index): spelling(of: models.unions[index].name)
        }
    }

    private func spelling(of name: TypeName) -> String {
        if nearestOwner(of: name.text) == name.owner, name.owner != .module { return name.text }
        switch name.owner {
        case .module: return spelling(ofTopLevel: name.text)
        case .route(let route): return spelling(ofTopLevel: route) + "." + name.text
        case .type(let owner): return spelling(of: owner) + "." + name.text
        }
    }

    private func spelling(ofTopLevel name: String) -> String {
        let isHidden = nearestOwner(of: name) != .module || Self.impliedNames.contains(name)
        return isHidden ? Self.alias(of: name) : name
    }

    private func nearestOwner(of name: String) -> TypeName.Owner {
        scopes.first { models.innerNames[$0]?.contains(name) ?? false } ?? .module
    }
}
