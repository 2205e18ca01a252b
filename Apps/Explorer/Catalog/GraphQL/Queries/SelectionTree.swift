import LibrettoPlumbing

/// The fields that paths such as `owner.name` choose, as GraphQL nests them.
///
/// A path goes through a list without naming its `nodes`, and through a union by the name of a member.
struct SelectionTree {
    /// A field, or a fragment for one member.
    final class Branch {
        let step: GraphQLOperation.Step
        let type: GraphQLType
        let listing: GraphQLListing?
        private(set) var children: [Branch] = []
        private var byName: [String: Branch] = [:]

        init(_ step: GraphQLOperation.Step, in schema: GraphQLSchema) {
            self.step = step
            if case .field(let field) = step {
                type = schema[field.type]
                listing = GraphQLListing(field, in: schema)
            } else {
                type = schema[step.name]
                listing = nil
            }
        }

        /// Whether it wraps a page, and the rows of that are selected.
        var hasRows: Bool {
            guard let first = listing?.rows.first else { return false }
            return byName[first] != nil || byName["edges"] != nil
        }

        fileprivate func child(_ step: GraphQLOperation.Step, in schema: GraphQLSchema) -> Branch {
            if let known = byName[step.name] { return known }
            let child = Branch(step, in: schema)
            children.append(child)
            byName[step.name] = child
            return child
        }
    }

    static let maxFields: Int = 100_000
    private static let maxSteps: Int = 12

    let root: Branch
    /// The scalars that were chosen, each by its whole path.
    private(set) var leaves: [[String]] = []
    /// The lists inside a row of which only one page comes.
    private(set) var cutLists: [(path: String, isSized: Bool, hasFlag: Bool)] = []
    private let schema: GraphQLSchema
    private var defaults: DefaultSelection
    private var stepCount: Int = 0

    /// - Parameter text: Paths between commas. If it is empty, Libretto chooses.
    /// - Throws: `CallProblems`.
    init(_ text: String, of operation: GraphQLOperation, isBackwards: Bool = false) throws {
        schema = operation.schema
        defaults = DefaultSelection(schema)
        root = Branch(operation.steps[operation.steps.count - 1], in: schema)
        var paths = text.split { $0 == "," || $0.isWhitespace }.map { $0.pieces(between: ".") }
        for path in paths.isEmpty ? [[]] : paths { try Self.checkRunsOnlyWhatIsNamed(by: path, in: operation) }
        if paths.isEmpty, operation.rowType.isComposite {
            let isPayload = operation.kind == .mutation && operation.rowType["id"] == nil
            paths = defaults.paths(of: operation.rowType, isPayload: isPayload, limit: Self.maxFields)
        }
        for path in paths { try add(path[...], to: root, shownAs: []) }
        leaves = leaves.unique { $0 }
        if root.hasRows { addPagingFields(to: root, isBackwards: isBackwards) }
        for child in root.children { completeLists(in: child, at: []) }
    }

    private static func problem(_ message: String) -> CallProblems { CallProblems(message, at: .selection) }

    private static func checkRunsOnlyWhatIsNamed(by path: [String], in operation: GraphQLOperation) throws {
        guard operation.mayBeGroupOfMutations, let chosen = try? path.reduce(operation, { try $0.appending($1) }),
            chosen.mayBeGroupOfMutations
        else { return }
        let names = chosen.resultType.fields.map { (path + [$0.name]).joined(separator: ".") }
        throw problem(
            "Each field of \(chosen.name) may be a mutation of its own. "
                + "Choose with --select, or F in the explorer, among \(names.listed()).")
    }

    private mutating func add(_ path: ArraySlice<String>, to branch: Branch, shownAs shown: [String]) throws {
        var branch = branch
        if let listing = branch.listing, !listing.rows.isEmpty {
            let isOfWrapper = path.first.map { branch.type[$0] != nil && listing.rowType[$0] == nil } ?? false
            if !isOfWrapper { branch = descend(from: branch, along: listing.rows) }
        }
        try add(path, toFieldsOf: branch, shownAs: shown)
    }

    private mutating func add(_ path: ArraySlice<String>, toFieldsOf branch: Branch, shownAs shown: [String]) throws {
        stepCount += 1
        guard leaves.count < Self.maxFields, stepCount <= 10 * Self.maxFields, shown.count <= Self.maxSteps else {
            throw Self.problem(
                "The selection passes the limit of 100,000 fields, or of \(Self.maxSteps) levels. Select fewer.")
        }
        let type = branch.type
        guard let name = path.first else {
            guard type.isComposite else { return leaves.append(shown) }
            for path in defaults.scalars(of: type) { try add(path[...], toFieldsOf: branch, shownAs: shown) }
            return
        }
        // Without it, nothing in a reply would tell one member from another.
        if type.isAbstract { _ = branch.child(.field(.typeName), in: schema) }
        if let field = name == GraphQLField.typeName.name && type.isComposite ? .typeName : type[name] {
            let child = branch.child(.field(field), in: schema)
            if let needed = field.arguments.first(where: { $0.isRequired && [$0.name] != child.listing?.size?.path }) {
                throw Self.problem(
                    "\(type.name).\(name) needs the argument '\(needed.name)', so it cannot be selected. "
                        + "Call it by its path, or write it into the query.")
            }
            return try add(path.dropFirst(), to: child, shownAs: shown + [name])
        }
        if type.has(member: name) {
            return try add(path.dropFirst(), to: branch.child(.member(name), in: schema), shownAs: shown + [name])
        }
        let owners = type.members.filter { schema[$0][name] != nil }
        guard !owners.isEmpty else { throw Self.problem(type.lacking(name)) }
        for owner in owners { try add(path, to: branch.child(.member(owner), in: schema), shownAs: shown + [owner]) }
    }

    /// Adds the fields along `names`, if the schema has all of them.
    @discardableResult
    private func descend(from branch: Branch, along names: [String]) -> Branch {
        var type = branch.type
        var fields: [GraphQLField] = []
        for name in names {
            guard let field = type[name], !field.needsArgument else { return branch }
            fields.append(field)
            type = schema[field.type]
        }
        return fields.reduce(branch) { $0.child(.field($1), in: schema) }
    }

    /// Adds what tells whether a list goes on, and how.
    private mutating func addPagingFields(to branch: Branch, isBackwards: Bool) {
        guard branch.listing?.style == .connection else {
            let paths = defaults.paths(of: branch.type, isPayload: false, limit: Self.maxFields)
            // The fragments of a wrapper that is an interface say nothing about paging.
            for path in paths where ![branch.listing?.rows.first, "edges"].contains(path[0]) {
                if !path.contains(GraphQLField.typeName.name) { descend(from: branch, along: path) }
            }
            return
        }
        if let total = branch.type["totalCount"], !total.isDeprecated, !schema[total.type].isComposite {
            descend(from: branch, along: [total.name])
        }
        descend(from: branch, along: ["pageInfo", isBackwards ? "hasPreviousPage" : "hasNextPage"])
        if descend(from: branch, along: ["pageInfo", isBackwards ? "startCursor" : "endCursor"]) === branch {
            descend(from: branch, along: ["edges", "cursor"])
        }
    }

    private mutating func completeLists(in branch: Branch, at outer: [String]) {
        let isRowStep = outer.isEmpty && root.listing?.rows.contains(branch.step.name) ?? false
        let path = isRowStep ? outer : outer + [branch.step.name]
        let isSized = Self.size(of: branch) != nil
        if let listing = branch.listing,
            isSized || ((listing.hasPages || listing.size != nil) && (listing.rows.isEmpty || branch.hasRows))
        {
            let flag = ["pageInfo", listing.isOnlyBackwards ? "hasPreviousPage" : "hasNextPage"]
            let hasFlag = branch.hasRows && descend(from: branch, along: flag) !== branch
            cutLists.append((path.joined(separator: "."), isSized, hasFlag))
        }
        for child in branch.children { completeLists(in: child, at: path) }
    }

    /// The argument that a list inside a row has to be given a size by, if any.
    static func size(of branch: Branch) -> String? {
        guard let listing = branch.listing, let size = listing.size, size.path.count == 1 else { return nil }
        return size.isRequired || (listing.style == .connection && branch.hasRows) ? size.path[0] : nil
    }
}
