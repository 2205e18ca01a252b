import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// A described parameter as a property, and the Swift that spells its value in the parameter's style.
struct ParameterCode {
    let parameter: Endpoint.Parameter
    /// Without the optional.
    let shape: Shape
    let isOptional: Bool
    private let wantsSample: Bool

    init(_ parameter: Endpoint.Parameter, of route: String, schemas: SchemaReader) {
        self.parameter = parameter
        isOptional = !parameter.isRequired && parameter.place != .path
        wantsSample = !isOptional && schemas.models.form == .file
        let schema = parameter.schema
        let preferredName = route + " " + parameter.name
        let isPair = parameter.place == .query || parameter.place == .body
        if let type = parameter.mediaType {
            shape = type.contains("json") ? .json : .string
        } else if isPair, parameter.style == .deepObject || (parameter.explodes && schema.kind != .object) {
            let described = schemas.shape(of: schema, named: preferredName, for: .parameter).unwrapped
            let isUntyped = described == .json && parameter.style != .deepObject && schema.alternatives.isEmpty
            shape = isUntyped ? .string : described
        } else if schema.kind == .object {
            // A form's field holds an object as JSON.
            shape = parameter.place == .body ? .json : .dictionary(.string)
        } else if schema.kind == .array {
            shape = .array(Self.scalar(schema.items ?? .any, named: preferredName.singular, schemas: schemas))
        } else {
            shape = Self.scalar(schema, named: preferredName, schemas: schemas)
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
        return route.addProperty(
            parameter.writtenName ?? parameter.name, isOptional ? shape.orNil : shape, suffix: suffix,
            docs: parameter.docs, sample: wantsSample ? parameter.example ?? parameter.schema.sample : nil,
            isDeprecated: parameter.isDeprecated || parameter.schema.isDeprecated)
    }

    private static func scalar(_ schema: Schema, named preferredName: String, schemas: SchemaReader) -> Shape {
        guard schema.kind != .object, schema.kind != .array else { return .string }
        let shape = schemas.shape(of: schema, named: preferredName, for: .parameter).unwrapped
        return shape.isScalar ? shape : .string
    }

    private var separator: String { parameter.style.delimiter }

    /// A `String` for `value`, or a `String?` if the parameter is optional.
    func text(of value: String) -> String {
        let dot = isOptional ? "?." : "."
        switch shape {
        case .array(let element):
            let each = element == .string ? "" : "map { \(Self.text(of: "$0", element)) }."
            return "\(value)\(dot)\(each)joined(separator: \(separator.literal))"
        case .dictionary:
            let pair = "$0.key + \((parameter.explodes ? "=" : separator).literal) + $0.value"
            return "\(value)\(dot)map { \(pair) }.sorted().joined(separator: \(separator.literal))"
        default: return Self.text(of: value, shape, dot: dot)
        }
    }

    /// `name=value`, with an escape for what a cookie cannot hold. The style `cookie` leaves all but a semicolon alone.
    func cookie(of value: String) -> String {
        func pair(_ name: String, _ text: String) -> String {
            guard parameter.style != .cookie else { return "\(name) + \"=\" + \(text).replacing(\";\", with: \"%3B\")" }
            return "\(name) + \"=\" + " + Self.escaped(text, keeping: "!#$%&'()*+/:<=>?@[]^`{|}")
        }
        let name = parameter.name.literal
        let one: String
        switch shape {
        case .array(let element) where parameter.explodes:
            one = "value.map { \(pair(name, Self.text(of: "$0", element))) }.joined(separator: \"; \")"
        case .dictionary where parameter.explodes:
            one = "value.map { \(pair("$0.key", "$0.value")) }.sorted().joined(separator: \"; \")"
        case .array, .dictionary: one = "\(name) + \"=\" + " + joined("value", keeping: "!#$%&'()*+/:<=>?@[]^`{|}")
        default: one = pair(name, Self.text(of: "value", shape))
        }
        return "\(isOptional ? value : "Optional(\(value))").map { value -> String in \(one) }"
    }

    /// `name=value` with its escapes, or `nil` where the query's own encoding spells it the same way. That one escapes
    /// every mark, while a comma between elements and a reserved character that is allowed have to stay.
    func writtenItem(of value: String) -> String? {
        guard parameter.style != .deepObject, parameter.mediaType == nil else { return nil }
        let kept = parameter.allowsReserved ? ":/?@!$'()*,;=%" : ""
        let name = (PercentEncoding.strict.escape(parameter.name) + "=").literal
        let one: String
        switch shape {
        case .array where !parameter.explodes, .dictionary where !parameter.explodes:
            one = "\(name) + " + joined("value", keeping: kept)
        case .array(let element) where parameter.allowsReserved && element.isScalar:
            one =
                "value.map { \(name) + \(Self.escaped(Self.text(of: "$0", element), keeping: kept)) }.joined(separator: \"&\")"
        case _ where parameter.allowsReserved && shape.isScalar:
            one = "\(name) + " + Self.escaped(Self.text(of: "value", shape), keeping: kept)
        default: return nil
        }
        return "\(isOptional ? value : "Optional(\(value))").map { value -> String in \(one) }"
    }

    /// The escaped elements or members of `value`, between delimiters.
    private func joined(_ value: String, keeping kept: String) -> String {
        let between =
            ".joined(separator: \((separator == "," ? separator : PercentEncoding.strict.escape(separator)).literal))"
        guard case .array(let element) = shape else {
            return
                "\(value).sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }.map { \(Self.escaped("$0", keeping: kept)) }"
                + between
        }
        // An inner list is given as it is sent.
        let inner = parameter.innerDelimiters.contains(",") ? "," : ""
        return "\(value).map { \(Self.escaped(Self.text(of: "$0", element), keeping: kept + inner)) }" + between
    }

    /// Swift for `text` with percent escapes, except for the marks in `kept`.
    private static func escaped(_ text: String, keeping kept: String) -> String {
        let strict = { (text: String) in "(\"\\(\(text))\" as RoutePath).description" }
        guard !kept.isEmpty else { return strict(text) }
        return "\(text).map { mark in \(kept.literal).contains(mark) ? String(mark) : \(strict("mark")) }.joined()"
    }

    static func text(of value: String, _ shape: Shape, dot: String = ".") -> String {
        switch shape {
        case .string: value
        case .choice: value + dot + "rawValue"
        case .json: value + dot + "text()"
        default: value + dot + "description"
        }
    }

    /// What stands for `value` inside a `RoutePath` literal, which escapes each value and leaves the marks between.
    func pathText(of value: String) -> String {
        let name = RoutePath(stringLiteral: parameter.name).description
        let prefix = parameter.style.pathPrefix
        // The matrix style names each value, but an exploded object's members have names of their own.
        let isNamed = parameter.style == .matrix && !(shape.isDictionary && parameter.explodes)
        let lead = isNamed ? "\(prefix)\(name)=" : prefix
        let between = parameter.explodes && !lead.isEmpty ? lead : ","
        func escaped(_ part: String) -> String { "(\"\\(\(part))\" as RoutePath).description" }
        switch shape {
        case .array(let element):
            let each = escaped(Self.text(of: "$0", element))
            return lead + "\\(RoutePath(\(value).map { \(each) }.joined(separator: \(between.literal))))"
        case .dictionary:
            let joiner = parameter.explodes ? "=" : ","
            let pair = "[\(escaped("$0.key")), \(escaped("$0.value"))].joined(separator: \(joiner.literal))"
            return lead + "\\(RoutePath(\(value).map { \(pair) }.sorted().joined(separator: \(between.literal))))"
        case .string where parameter.allowsReserved:
            return lead + "\\(RoutePath(\(value).replacing(\"?\", with: \"%3F\")))"
        case .string where parameter.spansSegments: return lead + "\\(segments: \(value))"
        case .json, .choice: return lead + "\\(\(Self.text(of: value, shape)))"
        default: return lead + "\\(\(value))"
        }
    }

    /// Puts `value` in a query or a form, where the encoding spells what is not spelled here.
    func add(_ value: String, to table: inout RouteCode.Table, addsBrackets: Bool = true) {
        let name = parameter.name
        switch shape {
        case .array where parameter.style == .deepObject:
            let isFlat = ![.object, .array].contains(parameter.schema.items?.kind)
            table.entries.append(
                (isFlat && addsBrackets && !name.hasSuffix("[]") ? name + "[]" : name, value))
        case _ where parameter.style == .deepObject: table.entries.append((name, value))
        case .dictionary where parameter.explodes && parameter.schema.kind == .object:
            table.spread.append(isOptional ? value + " ?? [:]" : value)
        case .array where !parameter.explodes, .dictionary,
            .json where parameter.mediaType != nil || parameter.schema.kind == .object:
            table.entries.append((name, text(of: value)))
        default: table.entries.append((name, value))
        }
    }
}
