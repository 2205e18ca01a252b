/// A field that a selection may have, as a tree of fields shows it.
public struct GraphQLChoice: Sendable {
    /// As `--select` spells it, in pieces.
    public let path: [String]
    /// Such as `[Part!]!`. It is empty for a member of a union or an interface.
    public let typeName: String
    /// Whether it has fields of its own.
    public let hasFields: Bool
    private let step: GraphQLOperation.Step
    private let schema: GraphQLSchema

    fileprivate init(_ step: GraphQLOperation.Step, below outer: [String], in schema: GraphQLSchema) {
        self.step = step
        self.schema = schema
        path = outer + [step.name]
        if case .field(let field) = step {
            typeName = field.type.description
            hasFields = schema[field.type].isComposite
        } else {
            typeName = ""
            hasFields = true
        }
    }

    /// What the schema says about it.
    public var docs: String { (field?.documentation ?? schema[step.name].documentation).text }
    /// Whether the schema advises against it.
    public var isDeprecated: Bool { field?.isDeprecated ?? false }
    /// Its own fields.
    public var children: [GraphQLChoice] { Self.all(in: step, below: path, schema: schema) }

    private var field: GraphQLField? { if case .field(let field) = step { field } else { nil } }

    fileprivate static func all(in step: GraphQLOperation.Step, below path: [String], schema: GraphQLSchema) -> [Self] {
        let branch = SelectionTree.Branch(step, in: schema)
        let type = branch.listing?.rowType ?? branch.type
        guard type.isComposite else { return [] }
        // The total of the list that is called comes anyway.
        let hasTotal = !path.isEmpty && type.name != branch.type.name && type["totalCount"] == nil
        let total = hasTotal ? branch.type["totalCount"] : nil
        let fields = (total.map { [$0] } ?? []) + (type.isAbstract ? [.typeName] : []) + type.fields
        let steps = fields.map(GraphQLOperation.Step.field) + type.members.map(GraphQLOperation.Step.member)
        return steps.map { GraphQLChoice($0, below: path, in: schema) }
    }
}

extension GraphQLOperation {
    /// The fields of its result, or of each row.
    public var choices: [GraphQLChoice] { GraphQLChoice.all(in: steps[steps.count - 1], below: [], schema: schema) }

    /// The path of each scalar that a selection comes to. Throws `CallProblems`.
    public func selectedPaths(of selection: String) throws -> [[String]] {
        try SelectionTree(selection, of: self).leaves
    }
}
