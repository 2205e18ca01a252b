/// Makes structs of the schemas of objects.
final class RecordReader {
    private struct Unfilled {
        let index: Int
        let properties: [Schema.Property]
        let extras: Schema?
        let use: Place.Use
        /// The named schemas that its properties may come from, nearest first.
        let bases: [Schema]
    }

    private struct MemberKey: Hashable {
        let owner: TypeName.Owner
        let key: String
        let isPatch: Bool
    }

    /// Where each property of a schema is written, by its key.
    private typealias Definitions = [String: (position: Int, origin: String)]

    static let limit: Int = 100_000

    /// Whether a schema was read as `JSON` because there were too many types.
    private(set) var isExhausted: Bool = false
    private unowned let schemas: SchemaReader
    /// Apart from `SchemaReader.known`, since a schema of several types has both a record and a union.
    private var records: [Place.Key: Shape] = [:]
    /// The types that are written in place for properties, which those that inherit a property share.
    private var memberShapes: [MemberKey: Shape] = [:]
    private var definitionsByID: [String: Definitions] = [:]
    /// A queue, since a chain of references can be longer than the stack is deep.
    private var unfilled: [Unfilled] = []

    init(_ schemas: SchemaReader) { self.schemas = schemas }

    private var models: Models { schemas.models }

    /// A record, or a dictionary if no member is described. A new record gets its properties in `fillAll`.
    func object(_ written: Schema, at place: Place) -> Shape {
        let key = place.key(for: written, in: models)
        if let key, let shape = records[key] { return shape }
        // What one reference adds, such as further required members, does not hold for the others.
        let schema = written.component ?? written
        let properties = schema.properties
        let name = place.name(for: written)
        if properties.isEmpty, let values = schema.additionalProperties {
            return .dictionary(schemas.shape(of: values, at: place.inside(written, named: name.appending("Value"))))
        }
        guard !properties.isEmpty || schema["properties"].exists else { return .json }
        let shape = record(properties, of: schema, named: name, for: place.use, bases: written.bases)
        if let key { records[key] = shape }
        return shape
    }

    /// A record for an alternative together with the members that all the alternatives of `holder` share.
    func record(of alternative: Schema, adding shared: [Schema.Property], from holder: Schema, at place: Place) -> Shape
    {
        record(
            shared + alternative.properties, of: alternative, named: place.name, for: place.use,
            bases: alternative.bases + holder.bases)
    }

    /// Gives every new record its properties.
    func fillAll() {
        var next = 0
        while next < unfilled.count {
            fill(unfilled[next])
            next += 1
        }
        unfilled = []
    }

    private func record(
        _ properties: [Schema.Property], of schema: Schema, named name: TypeName, for use: Place.Use, bases: [Schema]
    ) -> Shape {
        guard models.records.count < Self.limit else {
            isExhausted = true
            return .json
        }
        let index = models.addRecord(named: name, docs: schema.docs)
        // Members that match a pattern need not be of the type that the others are.
        let extras = schema["patternProperties"].exists ? nil : schema.additionalProperties
        unfilled.append(Unfilled(index: index, properties: properties, extras: extras, use: use, bases: bases))
        return .record(index)
    }

    private func fill(_ record: Unfilled) {
        var members = Scope.members(besides: ReservedNames.recordMembers)
        let properties = record.properties.enumerated().map { position, member in
            let type = type(of: member, at: position, in: record)
            return property(for: member, named: members.claim(member.name.memberName), of: type, in: record.use)
        }
        models.records[record.index].properties = properties
        if let schema = record.extras {
            let name = TypeName("AdditionalProperty", in: .type(.record(record.index)))
            let extras = schemas.shape(of: schema, at: Place(name: name))
            models.records[record.index].extras = extras
        }
    }

    private func type(of member: Schema.Property, at position: Int, in record: Unfilled) -> Shape {
        let schema = member.schema
        let quoted = schema.quotedNumberKind.flatMap { schemas.scalar(schema, as: $0) }
        if let shape = override(of: member, in: record) ?? quoted { return schema.isNullable ? shape.orNil : shape }
        let use: Place.Use = record.use == .patch && schema.kind == .object ? .patch : .content
        let own = TypeName(member.name, in: .type(.record(record.index)), order: position + 1, origin: member.name)
        guard schema.mayNeedOwnType else { return schemas.shape(of: schema, at: Place(name: own, use: use)) }
        let name = inheritedName(of: member, for: use, from: record.bases) ?? own
        let key = MemberKey(owner: name.owner, key: member.name, isPatch: use == .patch)
        let shape = memberShapes[key] ?? schemas.shape(of: schema, at: Place(name: name, use: use))
        memberShapes[key] = shape
        return shape
    }

    private func override(of member: Schema.Property, in record: Unfilled) -> Shape? {
        guard !schemas.overrides.isEmpty else { return nil }
        return schemas.overrides.shape(
            for: record.bases.compactMap(\.name).map { $0 + "." + member.name }, kind: member.schema.kind)
    }

    /// The name of the member's type inside the type of the named schema where the member is written.
    private func inheritedName(of member: Schema.Property, for use: Place.Use, from bases: [Schema]) -> TypeName? {
        let origin = member.schema.origin
        for base in bases.reversed() {
            guard let (position, written) = definitions(of: base)[member.name], written == origin,
                let name = TypeName(of: base)
            else { continue }
            // What is no object is the same in a PATCH, and belongs to the type that has the schema's plain name.
            let plainUse: Place.Use = base.isNamedAsPatch ? .patch : .content
            let place = Place(name: name, use: member.schema.kind == .object ? use : plainUse)
            let owner = schemas.shape(of: base, at: place).unwrapped
            guard owner.inlineRecord != nil || owner.isUnion else { continue }
            return TypeName(member.name, in: .type(owner), order: position + 1, origin: member.name)
        }
        return nil
    }

    private func definitions(of base: Schema) -> Definitions {
        guard let id = base.id else { return [:] }
        if let found = definitionsByID[id] { return found }
        var found: Definitions = [:]
        for (position, member) in base.properties.enumerated() { found[member.name] = (position, member.schema.origin) }
        definitionsByID[id] = found
        return found
    }

    private func property(for member: Schema.Property, named name: String, of type: Shape, in use: Place.Use)
        -> Models.Property
    {
        let schema = member.schema
        let isCertain = member.isRequired && !schema.isWriteOnly
        var property = Models.Property(key: member.name, name: name, shape: isCertain ? type : type.orNil)
        // A declared type has its own documentation.
        let isRepeated = type.unwrapped.isDeclared && schema.docs == schema.component?.docs
        property.docs = isRepeated ? "" : schema.docs
        property.isReadOnly = schema.isReadOnly
        if member.isRequired, schema.isWriteOnly, !type.isOptional { property.argument = .value }
        property.sendsNull = member.isRequired && type.isOptional && !schema.isReadOnly
        property.isDeprecated = schema.isDeprecated
        property.mayBeQuoted = schema.quotedNumberKind != nil
        if member.isRequired, !schema.isReadOnly { property.schema = schema }
        property.assumed = schema.defaultValue
        let choices = schema.choices
        if choices.count == 1 { property.constant = choices[0] }
        if use == .patch, !member.isRequired {
            property.shape = .patch(type.unwrapped)
            property.initial = ".absent"
        } else if !property.shape.isOptional, !schema.isReadOnly {
            property.initial = models.code(of: property.constant, as: property.shape)
        }
        return property
    }
}

extension Schema {
    /// Whether it is written in place, and is more than a plain value.
    fileprivate var mayNeedOwnType: Bool {
        name == nil && ([.object, .array, .any].contains(kind) || self["enum"].exists)
    }
}
