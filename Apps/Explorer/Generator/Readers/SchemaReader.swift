/// Turns schemas into types, and adds those that need a declaration to the models.
final class SchemaReader {
    /// A part of an operation that a description can define once for several.
    enum Part: String {
        case reply = "Reply"
        case body = "Body"
        case parameter = "Parameter"

        /// The name that it is defined under, if `schema` is written in such a definition.
        fileprivate func sharedName(around schema: Schema) -> String? {
            let steps = schema.steps
            let isSwagger = steps.first != "components"
            let lists: [Part: String] = [
                .reply: "responses", .body: isSwagger ? "parameters" : "requestBodies", .parameter: "parameters",
            ]
            let rest = steps.dropFirst(isSwagger ? 0 : 1)
            return rest.first == lists[self] ? rest.dropFirst().first : nil
        }
    }

    /// How deep types, or collections, may be inside one another. What lies deeper is `JSON`.
    private static let depthLimit: Int = 24
    private static let unixFormats: Set<String> = ["unix-time", "unixtime", "unix-timestamp"]

    let models: Models
    let overrides: TypeOverrides
    private(set) lazy var records: RecordReader = RecordReader(self)
    private lazy var unions: UnionReader = UnionReader(self)
    /// The types made for schemas that have an id.
    var known: [Place.Key: Shape] = [:]
    /// The choices of named schemas, by their ids.
    private var choices: [String: Shape] = [:]

    init(_ models: Models, overrides: TypeOverrides = TypeOverrides()) {
        self.models = models
        self.overrides = overrides
    }

    /// The type for `schema`, with all the types that it needs. `name` is for a schema that has none.
    func shape(of schema: Schema, named name: TypeName, for use: Place.Use = .content) -> Shape {
        let result = shape(of: schema, at: Place(name: name, use: use))
        records.fillAll()
        return result
    }

    /// The same for the whole schema of a part. One that several operations share gets a top-level type.
    /// - Parameter suffix: What tells it from the part's other schemas.
    func shape(
        of schema: Schema, as part: Part, named name: TypeName, suffix: String = "", for use: Place.Use = .content
    ) -> Shape {
        guard schema.name == nil, let shared = part.sharedName(around: schema) else {
            return shape(of: schema, named: name.appending(suffix), for: use)
        }
        let origin = schema.origin
        let key = Place.Key(id: part.rawValue + " " + origin, isPatch: use == .patch, root: nil)
        if let shape = known[key] { return shape }
        let ending = (use == .patch ? "Patch" : part.rawValue) + suffix
        let result = shape(of: schema, named: TypeName(shared, in: .module, origin: origin).appending(ending), for: use)
        known[key] = result
        return result
    }

    /// The same as `shape(of:named:for:)`, but new records are left without their properties.
    func shape(of schema: Schema, at place: Place) -> Shape {
        let key = place.key(for: schema, in: models)
        if let shape = override(of: schema) ?? key.flatMap({ known[$0] }) {
            return schema.isNullable ? shape.orNil : shape
        }
        guard !isTooDeep(schema, at: place), key == nil || !place.outer.contains(key?.id) else { return .json }
        let result: Shape
        if let union = unions.shape(of: schema, at: place) {
            result = union
        } else if schema.hasOnlyItems, place.use != .parameter {
            // `items` says what the elements are if the value is an array. It does not say that it is one.
            result = .json
        } else {
            result = shape(of: schema, as: schema.kind, at: place)
        }
        if let key, !result.isScalar, !schema.hasOnlyItems { known[key] = result }
        return schema.isNullable ? result.orNil : result
    }

    /// The type for those values of `schema` that are of one kind.
    func shape(of schema: Schema, as kind: Schema.Kind, at place: Place) -> Shape {
        if let shape = override(of: schema) { return shape }
        switch kind {
        case .string where scalar(schema, as: kind) == .string:
            let listed = (schema.component ?? schema)["enum"].elements.compactMap(\.string)
            return choice(of: listed, for: schema, at: place)
                ?? choice(of: schema["enum"].elements.compactMap(\.string), named: place.name) ?? .string
        case .array:
            let name = place.name(for: schema).appending("Element")
            return .array(shape(of: schema.items ?? .any, at: place.inside(schema, named: name)))
        case .object: return records.object(schema, at: place)
        case .any:
            let kinds = Set(schema.alternatives.map { scalar($0, as: $0.kind) })
            return kinds.count == 1 ? kinds.first.flatMap { $0 } ?? .json : .json
        default: return scalar(schema, as: kind) ?? .json
        }
    }

    /// `nil` unless `kind` is that of a plain value.
    func scalar(_ schema: Schema, as kind: Schema.Kind) -> Shape? {
        let format = schema.format ?? ""
        let standard: Shape? =
            switch (kind, format) {
            case (.string, "date-time"): .timestamp
            case (.string, "date"): .calendarDate
            case (.string, _): .string
            case (.integer, "uint64"): .unsigned
            case (.integer, _): Self.unixFormats.contains(format) ? .unixTime : .int
            case (.number, "decimal"): .decimal
            case (.number, _): .double
            case (.boolean, _): .bool
            default: nil
            }
        guard standard != nil, !overrides.isEmpty else { return standard }
        return overrides.shape(for: [kind.rawValue + ":" + format, kind.rawValue], kind: kind) ?? standard
    }

    /// `nil` if there are no `values`.
    func choice(of values: [String], for schema: Schema, at place: Place) -> Shape? {
        guard let name = TypeName(of: schema), let id = schema.id else { return choice(of: values, named: place.name) }
        if choices[id] == nil { choices[id] = choice(of: values, named: name, docs: schema.component?.docs ?? "") }
        return choices[id]
    }

    private func choice(of values: [String], named name: TypeName, docs: String = "") -> Shape? {
        guard !values.isEmpty else { return nil }
        var members = Scope.members(besides: ReservedNames.choiceMembers)
        let named = values.unique { $0 }.map { (name: members.claim($0.memberName), text: $0) }
        models.choices.append(Models.Choice(name: name, docs: docs, values: named))
        return .choice(models.choices.count - 1)
    }

    private func isTooDeep(_ schema: Schema, at place: Place) -> Bool {
        if place.outer.count > Self.depthLimit { return true }
        return schema.name == nil && models.scopes(from: place.name.owner).count > Self.depthLimit
    }

    private func override(of schema: Schema) -> Shape? {
        overrides.isEmpty ? nil : schema.name.flatMap { overrides.shape(for: [$0], kind: schema.kind) }
    }
}

extension Schema {
    /// Whether it has `items` and no `type`.
    var hasOnlyItems: Bool { !self["type"].exists && kind == .array }

    /// The kinds that `type` lists, if it is a list.
    var listedKinds: [Kind] { self["type"].elements.compactMap { $0.string.flatMap(Kind.init) } }

    /// The kind of a number that may be written as a string, which .NET describes by two types and a number's format.
    var quotedNumberKind: Kind? {
        let kinds = listedKinds
        guard kinds.count == 2, kinds.contains(.string), let number = kinds.first(where: { $0 != .string }),
            number == .integer || number == .number
        else { return nil }
        let formats = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float", "double"]
        let isDigits = self["pattern"].string?.hasPrefix(#"^-?(?:0|[1-9]\d*)"#) ?? false
        return isDigits || (formats + ["decimal"]).contains(format ?? "") ? number : nil
    }
}
