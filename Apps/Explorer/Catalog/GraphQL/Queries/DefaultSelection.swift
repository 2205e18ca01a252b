import LibrettoPlumbing

/// The fields that are asked for when nobody has chosen any. It goes two levels deep at most, so circles do not matter.
struct DefaultSelection {
    /// What people call an object, the best first.
    static let labels: [String] = ["login", "username", "name", "title", "displayName", "label", "slug", "key", "code"]
    /// An interface with more members than this, such as Relay's `Node` in a large schema, gets only its own fields.
    private static let mostMembers: Int = 12
    /// A related object with neither a name nor an id comes whole if it is this small, as a price is.
    private static let mostValueFields: Int = 8

    private let schema: GraphQLSchema
    private var briefs: [String: [[String]]] = [:]
    private var scalarPaths: [String: [[String]]] = [:]

    init(_ schema: GraphQLSchema) { self.schema = schema }

    /// The scalars of a type, and what tells its related objects.
    /// - Parameter isPayload: Whether the related objects are what a mutation has changed, and so get their scalars.
    /// - Parameter limit: It stops soon after this many.
    mutating func paths(of type: GraphQLType, isPayload: Bool, limit: Int) -> [[String]] {
        var paths: [[String]] = type.isAbstract ? [[GraphQLField.typeName.name]] : []
        for (prefix, field) in fields(of: type) where paths.count <= limit {
            let related = schema[field.type]
            guard related.isComposite else {
                paths.append(prefix + [field.name])
                continue
            }
            // A page of a list would pass for all of it. A payload may also lead back to the whole schema.
            let isPaged = GraphQLListing(field, in: schema).map { $0.style != .whole } ?? false
            guard !isPaged, related.name != schema.roots[.query] else { continue }
            if isPayload, schema.groupsMutations(field) { continue }
            paths += (isPayload ? scalars(of: related) : brief(of: related)).map { prefix + [field.name] + $0 }
        }
        return paths.isEmpty ? [[GraphQLField.typeName.name]] : paths
    }

    /// What a selection means by naming an object and none of its fields.
    mutating func scalars(of type: GraphQLType) -> [[String]] {
        if let known = scalarPaths[type.name] { return known }
        var paths = fields(of: type).filter { !schema[$0.field.type].isComposite }.map { $0.prefix + [$0.field.name] }
        if type.isAbstract || paths.isEmpty { paths.insert([GraphQLField.typeName.name], at: 0) }
        scalarPaths[type.name] = paths
        return paths
    }

    private static func isPlain(_ field: GraphQLField) -> Bool { !field.isDeprecated && !field.needsArgument }

    /// Its own plain fields, and those of its members with the member's name before them.
    private func fields(of type: GraphQLType) -> [(prefix: [String], field: GraphQLField)] {
        let members = type.kind == .union || type.members.count <= Self.mostMembers ? type.members : []
        let ofMembers = members.filter { type[$0] == nil }.flatMap { member in
            schema[member].fields.filter { type[$0.name] == nil }.map { (prefix: [member], field: $0) }
        }
        return (type.fields.map { (prefix: [], field: $0) } + ofMembers).filter { Self.isPlain($0.field) }
    }

    private mutating func brief(of type: GraphQLType) -> [[String]] {
        if let known = briefs[type.name] { return known }
        var paths = identity(of: type).map { [$0] }
        if type.isAbstract {
            let members = type.kind == .union && type.members.count <= Self.mostMembers ? type.members : []
            paths.insert([GraphQLField.typeName.name], at: 0)
            paths += members.flatMap { member in identity(of: schema[member]).map { [member, $0] } }
        } else if paths.isEmpty, type.fields.count <= Self.mostValueFields {
            paths = scalars(of: type).filter { $0 != [GraphQLField.typeName.name] }
        }
        briefs[type.name] = paths
        return paths
    }

    /// Its id and its name, as far as it has them.
    private func identity(of type: GraphQLType) -> [String] {
        let isUsable = { (name: String) in
            type[name].map { Self.isPlain($0) && !$0.type.isList && !schema[$0.type].isComposite } ?? false
        }
        return [IDName.keys.first(where: isUsable), Self.labels.first(where: isUsable)].compactMap { $0 }
    }
}
