/// How a description says that a value may be `null`, or of several types.
enum SchemaDialect {
    case swagger, openAPI30, jsonSchema

    init(of catalog: Catalog) {
        if catalog.isSwagger {
            self = .swagger
        } else {
            self = catalog.source?.root.files.referencesStandAlone ?? false ? .openAPI30 : .jsonSchema
        }
    }

    /// `nil` where `null` is a type like any other.
    var nullKeyword: String? {
        switch self {
        case .swagger: "x-nullable"
        case .openAPI30: "nullable"
        case .jsonSchema: nil
        }
    }

    /// Whether `type` may be a list.
    var listsTypes: Bool { self != .openAPI30 }
}
