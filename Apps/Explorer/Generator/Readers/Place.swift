/// Where a schema stands.
struct Place {
    /// What a value is for, where that changes its type.
    enum Use {
        case content, parameter
        /// The body of a PATCH, and the objects in it.
        case patch
    }

    /// Equal for the places in which a schema has the same type.
    struct Key: Hashable {
        let id: String
        let isPatch: Bool
        /// The outermost type around a schema that is written in place.
        let root: TypeName.Owner?
    }

    /// What to call its type, unless the description has a name for it.
    var name: TypeName
    var use: Use = .content
    /// The ids of the arrays, dictionaries and unions around it, up to the nearest record.
    var outer: [String?] = []

    /// What the type of `schema` is called here. A named schema has one type for a PATCH and one for the rest.
    func name(for schema: Schema) -> TypeName {
        guard let own = TypeName(of: schema) else { return name }
        switch (use == .patch, schema.isNamedAsPatch) {
        case (true, false): return own.appending("Patch")
        case (false, true): return own.appending("Model")
        default: return own
        }
    }

    /// The place of something in `schema`.
    func inside(_ schema: Schema, named name: TypeName) -> Place {
        Place(name: name, use: use, outer: outer + [schema.id])
    }

    /// `nil` for a schema that refers to nothing, and so cannot lead back to itself.
    func key(for schema: Schema, in models: Models) -> Key? {
        guard let id = schema.id else { return nil }
        return Key(
            id: id, isPatch: use == .patch, root: schema.name == nil ? models.scopes(from: name.owner).last : nil)
    }
}
