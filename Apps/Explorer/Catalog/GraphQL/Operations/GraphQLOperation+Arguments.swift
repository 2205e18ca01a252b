import LibrettoPlumbing

extension GraphQLOperation {
    /// Past this many values, the members of an input object are given as JSON or by their paths.
    private static let maxParameters: Int = 300

    /// What can be given: each argument, and each member of an input object as `input.name`.
    var parameters: [Endpoint.Parameter] {
        let supplied = suppliedValues(given: [])
        return parameters(for: arguments.map(\.variable)).map { parameter in
            var parameter = parameter
            guard let value = supplied.first(where: { $0.path.joined(separator: ".") == parameter.name })?.value else {
                return parameter
            }
            parameter.isRequired = false
            parameter.example = value
            return parameter
        }
    }

    func parameters(for variables: [GraphQLInput]) -> [Endpoint.Parameter] {
        var parameters: [Endpoint.Parameter] = []
        func add(_ input: GraphQLInput, below path: [String], isRequired: Bool) {
            var members = input.type.isList ? [] : schema[input.type].inputs
            // Filters nest without end, so below the first level only what is required is spread out.
            let isSpread = path.isEmpty || (isRequired && path.count < 3)
            if !isSpread || parameters.count + members.count > Self.maxParameters { members = [] }
            var parameter = Endpoint.Parameter(name: (path + [input.name]).joined(separator: "."), place: .argument)
            parameter.schema = schema.valueSchema(of: input)
            parameter.docs = input.documentation.text
            parameter.isRequired = isRequired && members.isEmpty
            parameter.isDeprecated = input.isDeprecated
            parameters.append(parameter)
            for member in members {
                add(member, below: path + [input.name], isRequired: isRequired && member.isRequired)
            }
        }
        for variable in variables { add(variable, below: [], isRequired: variable.isRequired) }
        return parameters
    }

    /// Whether these names ask for the end of a connection, from which its pages lead backwards.
    func startsAtEnd(given: Set<String>) -> Bool {
        guard let listing, listing.style == .connection else { return false }
        return listing.isOnlyBackwards || (!given.contains("first") && !given.isDisjoint(with: ["last", "before"]))
    }

    /// The size or the offset that a variable has unless it is given one.
    public func suppliedValue(of variable: String) -> Int? {
        suppliedValues(given: []).first { $0.path == [variable] }?.value.int
    }

    /// What a list needs and was not given: the size of a page, and where it starts.
    func suppliedValues(given: Set<String>) -> [(path: [String], value: JSON)] {
        guard let listing, kind == .query else { return [] }
        let size = JSON(GraphQLOperation.pageSize)
        switch listing.style {
        case .connection:
            // Servers need a size though their schemas call it optional, since either of the two will do.
            let name = startsAtEnd(given: given) ? "last" : "first"
            guard let argument = lastField?.arguments.first(where: { $0.name == name }), !given.contains(name),
                argument.defaultValue?.json().present == nil
            else { return [] }
            return [([name], size)]
        case .offset:
            let needed = [(listing.size, size), (listing.offset, 0)]
            return needed.compactMap { place, value in place.flatMap { $0.isRequired ? ($0.path, value) : nil } }
        case .unknown where listing.hasPages:
            return listing.size.flatMap { $0.isRequired ? [($0.path, size)] : nil } ?? []
        case .whole, .unknown: return []
        }
    }
}
