extension Models {
    /// `nil` unless generated code declares it.
    func name(of shape: Shape) -> TypeName? {
        switch shape {
        case .record(let index): records[index].name
        case .choice(let index): choices[index].name
        case .union(let index): unions[index].name
        default: nil
        }
    }

    /// `owner` and those around it, innermost first, without the module.
    func scopes(from owner: TypeName.Owner) -> [TypeName.Owner] {
        let all = sequence(first: owner) { scope in
            guard case .type(let shape) = scope else { return nil }
            return self.name(of: shape)?.owner
        }
        return all.filter { $0 != .module }
    }

    /// Gives each type a name that is its own in its owner.
    func settleNames(schemaNames: [String]) {
        var described = claim(schemaNames)
        var shapes = records.indices.map(Shape.record)
        shapes += unions.indices.map(Shape.union)
        shapes += choices.indices.map(Shape.choice)
        let wanted = shapes.compactMap { shape in name(of: shape).map { (shape: shape, name: $0) } }
        var scopes = innerNames.mapValues { Scope.innerTypes(besides: customTypes.union($0)) }
        for (shape, name) in wanted.sorted(by: { ($0.name.order, $0.name.origin) < ($1.name.order, $1.name.origin) }) {
            guard name.owner != .module else {
                let kept = name.component.flatMap { described.removeValue(forKey: $0) }
                rename(shape, to: kept ?? scope.claim(name.text, suffix: "Model"))
                continue
            }
            let text = scopes[name.owner, default: .innerTypes(besides: customTypes)].claim(name.text)
            innerNames[name.owner, default: []].insert(text)
            rename(shape, to: text)
        }
    }

    /// The Swift names by the description's. One that needs no change comes before one that is made like it.
    private func claim(_ schemaNames: [String]) -> [String: String] {
        var names: [String: String] = [:]
        let wanted = schemaNames.map { (name: $0, text: $0.typeName) }
        for (name, text) in wanted where name == text && scope.take(text) { names[name] = text }
        for (name, text) in wanted where names[name] == nil && scope.take(text) { names[name] = text }
        for (name, text) in wanted where names[name] == nil { names[name] = scope.claim(text, suffix: "Model") }
        return names
    }

    private func rename(_ shape: Shape, to text: String) {
        switch shape {
        case .record(let index): records[index].name.text = text
        case .choice(let index): choices[index].name.text = text
        case .union(let index): unions[index].name.text = text
        default: break
        }
    }
}
