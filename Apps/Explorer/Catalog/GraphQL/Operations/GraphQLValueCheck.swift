import LibrettoPlumbing

/// Holds the variables of a call to their types, at any depth.
struct GraphQLValueCheck {
    private static let maxProblems: Int = 100

    private let schema: GraphQLSchema
    private(set) var problems: [CallProblems.Problem] = []

    init(_ values: JSON, against variables: [GraphQLInput], in schema: GraphQLSchema) {
        self.schema = schema
        check(members: values, against: variables, at: [])
    }

    private mutating func add(_ predicate: String, at path: [String]) {
        let name = path.joined(separator: ".")
        problems.append(.init("The argument '\(name)' \(predicate).", at: .parameter(.argument, name)))
    }

    private mutating func check(members object: JSON, against inputs: [GraphQLInput], at path: [String]) {
        for input in inputs where object[input.name].exists || input.isRequired {
            check(object[input.name], as: input.type, at: path + [input.name])
        }
    }

    private mutating func check(_ value: JSON, as reference: GraphQLTypeReference, at path: [String]) {
        guard problems.count < Self.maxProblems else { return }
        guard path.count <= GraphQLParser.maxDepth else {
            return add("nests deeper than the limit of \(GraphQLParser.maxDepth) levels", at: [path[0]])
        }
        let type = schema[reference]
        guard value.present != nil else {
            if value.isNull { return reference.isRequired ? add("cannot be null", at: path) : () }
            // Its members say more exactly what to give.
            let members = reference.isList ? [] : type.inputs.filter(\.isRequired)
            if members.isEmpty { add("is required", at: path) }
            for member in members.prefix(Self.maxProblems) { add("is required", at: path + [member.name]) }
            return
        }
        if let element = reference.element {
            // GraphQL takes one value for a list of one.
            guard value.kind == .array else { return check(value, as: element, at: path) }
            for (index, each) in value.elements.enumerated() { check(each, as: element, at: path + [String(index)]) }
        } else if type.kind == .input, value.kind == .object {
            let names = type.inputs.map(\.name)
            if let unknown = Set(value.keys).subtracting(names).min() {
                add("has no member '\(unknown.prefix(60))'. It has \(names.listed())", at: path)
            }
            check(members: value, against: type.inputs, at: path)
        } else if let wanted = Self.expectation(of: type, unmetBy: value) {
            add("must be \(wanted)", at: path)
        }
    }

    private static func expectation(of type: GraphQLType, unmetBy value: JSON) -> String? {
        if type.kind == .input { return "a JSON object" }
        if type.kind == .enumeration {
            let isKnown = value.string.map(type.values.contains) ?? false
            return isKnown ? nil : "one of " + type.values.map { "'\($0)'" }.listed(limit: 20)
        }
        return switch type.name {
        case "String": value.kind == .string ? nil : "a string"
        case "ID": value.kind == .string || value.isWholeNumber ? nil : "a string or an integer"
        case "Int": value.int.flatMap(Int32.init(exactly:)) != nil ? nil : "an integer of 32 bits"
        case "Float": value.kind == .number ? nil : "a number"
        case "Boolean": value.kind == .bool ? nil : "true or false"
        default: nil
        }
    }
}
