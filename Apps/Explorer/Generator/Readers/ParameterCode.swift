/// A described parameter as a property, and the Swift that has the SDK spell its value.
struct ParameterCode {
    let parameter: Endpoint.Parameter
    /// Without the optional.
    let shape: Shape
    let isOptional: Bool
    private let wantsSample: Bool

    init(_ parameter: Endpoint.Parameter, of route: RouteCode, schemas: SchemaReader) {
        self.parameter = parameter
        isOptional = !parameter.isRequired && parameter.place != .path
        wantsSample = !isOptional && schemas.models.hasExamples
        let schema = parameter.schema
        let name = route.typeName(ofProperty: parameter.name)
        let isPair = parameter.place == .query || parameter.place == .body
        if parameter.place == .querystring, parameter.contentKind != .json {
            let hasFields = parameter.contentKind == .form && schema.kind == .object
            shape =
                hasFields ? schemas.shape(of: schema, as: .parameter, named: name, for: .parameter).unwrapped : .string
        } else if let type = parameter.mediaType {
            shape = type.contains("json") ? .json : .string
        } else if isPair, parameter.style == .deepObject || (parameter.explodes && schema.kind != .object) {
            let described = schemas.shape(of: schema, as: .parameter, named: name, for: .parameter).unwrapped
            let isUntyped = described == .json && parameter.style != .deepObject && schema.alternatives.isEmpty
            shape = isUntyped ? .string : described
        } else if schema.kind == .object {
            // A form's field holds an object as JSON.
            shape = parameter.place == .body ? .json : .dictionary(.string)
        } else if schema.kind == .array {
            let element = parameter.innerDelimiters.reduce(schema.items) { items, _ in items?.items }
            let list = Shape.array(Self.scalar(element ?? .any, named: name, suffix: "Element", schemas: schemas))
            shape = parameter.innerDelimiters.reduce(list) { inner, _ in .array(inner) }
        } else {
            shape = Self.scalar(schema, named: name, schemas: schemas)
        }
        schemas.models.markAsSent(shape)
    }

    /// Declares the property, and gives the expression that reads it.
    func addProperty(to route: inout RouteCode) -> String {
        let suffix =
            switch parameter.place {
            case .body: "Field"
            case .header: "Header"
            default: "Parameter"
            }
        let declared = isOptional ? shape.orNil : shape
        let value = route.addProperty(
            parameter.writtenName ?? parameter.name, declared, in: parameter.place, suffix: suffix,
            docs: parameter.docs, sample: wantsSample ? parameter.example ?? parameter.schema.sample : nil,
            isDeprecated: parameter.isDeprecated || parameter.schema.isDeprecated)
        return parameter.keepingEmpty(value, of: declared)
    }

    private static func scalar(_ schema: Schema, named name: TypeName, suffix: String = "", schemas: SchemaReader)
        -> Shape
    {
        guard schema.kind != .object, schema.kind != .array else { return .string }
        let shape = schemas.shape(of: schema, as: .parameter, named: name, suffix: suffix, for: .parameter).unwrapped
        return shape.isScalar || shape.isCustom ? shape : .string
    }

    /// Whether the style leaves a single value as it is, so that plain Swift says the same.
    private var keepsScalars: Bool {
        !parameter.allowsReserved && !parameter.spansSegments && parameter.jsonValues != .all
            && ![.label, .matrix].contains(parameter.style)
    }

    /// What stands for `value` inside a `RoutePath` literal.
    func pathText(of value: String) -> String {
        guard shape.isScalar, keepsScalars else {
            return "\\(\(value), named: \(parameter.name.literal), style: \(parameter.styleCode))"
        }
        if case .choice = shape { return "\\(\(value).rawValue)" }
        return "\\(\(value))"
    }

    /// Swift for the one of `types` that `value` names, or for `nil`. Some servers refuse `format=csv` if only JSON
    /// is accepted.
    func mediaType(askedForBy value: String, among types: [String]) -> String? {
        let entries = types.compactMap { type in
            parameter.value(askingFor: type).map { (key: $0, value: [type.literal]) }
        }
        guard shape.isChoice, !entries.isEmpty else { return nil }
        let text = isOptional ? #"\#(value)?.rawValue ?? """# : value + ".rawValue"
        return [String].dictionary(entries).joined() + "[\(text)]"
    }

    func add(_ value: String, toHeaders table: inout RouteCode.Table) {
        let isPlain = shape.isScalar && keepsScalars
        let plain = Self.text(of: value, shape, dot: isOptional ? "?." : ".")
        table.entries.insert((parameter.name, isPlain ? plain : parameter.styledCode(value) + ".headerText"), at: 0)
        if !isPlain { table.mayThrow = true }
    }

    /// Puts `value` in a query or a form, with its style unless the encoding's own spelling is the same.
    func add(_ value: String, to table: inout RouteCode.Table) {
        let isRepeated = shape.isArray && parameter.explodes && parameter.style != .deepObject
        let single = isRepeated ? shape.element?.unwrapped ?? shape : shape
        let isPlain = keepsScalars && single.isScalar
        table.entries.append((parameter.name, isPlain ? value : "\(parameter.styleCode).applied(to: \(value))"))
    }

    /// Makes `value` the route's query, and gives what the path needs for that, if anything.
    func addWholeQuery(_ value: String, to route: inout RouteCode) -> String? {
        guard parameter.contentKind == .form, shape != .string else {
            var text = Self.text(of: value, shape, dot: isOptional ? "?." : ".")
            if isOptional { text += #" ?? """# }
            // A form that is given as text has its escapes already.
            return parameter.contentKind == .form ? "\\(RoutePath(\(text)))" : "\\(\(text))"
        }
        let styles = parameter.encodings.sorted { $0.key < $1.key }.map { ($0.key, [$0.value.styleCode]) }
        route.wholeQuery = [String].dictionary(styles).wrapped("try ParameterStyle.fields(of: \(value), styles: ", ")")
        return nil
    }

    static func text(of value: String, _ shape: Shape, dot: String = ".") -> String {
        switch shape {
        case .string: value
        case .choice: value + dot + "rawValue"
        case .json: value + dot + "text()"
        default: value + dot + "description"
        }
    }
}

extension Endpoint.Parameter {
    /// Swift for its `parameterStyle`.
    var styleCode: String {
        if style == .deepObject, !allowsReserved, jsonValues == .none { return "ParameterStyle.deepObject" }
        if parameterStyle == .formField { return "ParameterStyle.formField" }
        var arguments: [String] = ["." + style.name]
        if explodes != style.explodesByDefault { arguments.append("explodes: \(explodes)") }
        if allowsReserved { arguments.append("allowsReserved: true") }
        if spansSegments { arguments.append("spansSegments: true") }
        if !innerDelimiters.isEmpty {
            arguments.append("innerDelimiters: [\(innerDelimiters.map(\.literal).joined(separator: ", "))]")
        }
        if jsonValues != .none { arguments.append("asJSON: .\(jsonValues)") }
        return "ParameterStyle(\(arguments.joined(separator: ", ")))"
    }

    /// The SDK leaves out an empty collection that has a pair for each value, where a call sends the name alone.
    func keepingEmpty(_ value: String, of shape: Shape) -> String {
        let isSpread = (explodes || style == .deepObject) && jsonValues != .all && place != .querystring
        guard isSpread, shape.unwrapped.isArray || shape.unwrapped.isDictionary else { return value }
        return "\(value)\(shape.isOptional ? "?.isEmpty == true" : ".isEmpty") ? \"\" : \(value) as Any?"
    }

    /// Swift for `value` as a `StyledParameter`.
    func styledCode(_ value: String) -> String { "try StyledParameter(\(name.literal), \(value), style: \(styleCode))" }
}
