/// Writes the text of an operation. It holds names from the schema and no value of the user's.
struct QueryWriter {
    /// Selections as text, and what they make of a reply.
    private struct Written {
        var lines: [String] = []
        /// Equal for two selections whose replies have the same keys and types.
        var shape: String = ""
    }

    let text: String
    let notes: [String]
    let unflaggedLists: [String]

    /// - Parameters:
    ///   - given: The variables that have values. Beside those, only what is required or pages is declared.
    ///   - optional: Further variables to declare.
    /// - Throws: `CallProblems`.
    init(_ operation: GraphQLOperation, selecting selection: String, given: Set<String>, optional: Set<String> = [])
        throws
    {
        let isBackwards = operation.startsAtEnd(given: given)
        let tree = try SelectionTree(selection, of: operation, isBackwards: isBackwards)
        let valued = given.union(operation.suppliedValues(given: given).map { $0.path[0] })
        let wanted = valued.union(optional).union(Self.pagingVariables(of: operation, isBackwards: isBackwards))
        let arguments = operation.arguments.filter { $0.variable.isRequired || wanted.contains($0.variable.name) }

        var lines = Self.write(tree.root.children).lines
        for (index, step) in operation.steps.enumerated().reversed() {
            let passed = arguments.filter { $0.step == index }.map { "\($0.name): $\($0.variable.name)" }
            lines = Self.block(Self.head(of: step, arguments: passed), lines)
        }
        let declared = arguments.map(\.variable).map { variable in
            // Where the argument has a default, a variable without a value leaves it to that.
            "$\(variable.name): \(variable.isRequired || valued.contains(variable.name) ? variable.type : variable.type.nullable)"
        }
        let name = operation.fields[operation.fields.count - 1].name
        let head = "\(operation.kind.rawValue) \(name.prefix(1).uppercased())\(name.dropFirst())"
        text = Self.block(head + Self.parenthesized(declared), lines).joined(separator: "\n")
        notes = tree.cutLists.map { list in
            let amount = list.isSized ? "\(GraphQLOperation.pageSize) of \(list.path) are" : "page of \(list.path) is"
            return "Only the first \(amount) asked for. Call that field by its path for all."
        }
        unflaggedLists = tree.cutLists.filter { !$0.hasFlag }.map(\.path)
    }

    private static func pagingVariables(of operation: GraphQLOperation, isBackwards: Bool) -> [String] {
        guard let listing = operation.listing, operation.kind == .query else { return [] }
        return switch listing.style {
        case .connection: [isBackwards ? "before" : "after"]
        case .offset: listing.offset.map { [$0.path[0]] } ?? []
        case .unknown: (listing.markers + [listing.size].compactMap { $0 }).map { $0.path[0] }
        case .whole: []
        }
    }

    private static func parenthesized(_ items: [String]) -> String {
        items.isEmpty ? "" : "(" + items.joined(separator: ", ") + ")"
    }

    private static func head(of step: GraphQLOperation.Step, arguments: [String]) -> String {
        if case .member(let name) = step { "... on " + name } else { step.name + parenthesized(arguments) }
    }

    /// A few plain fields stay on the line of their object.
    private static func block(_ head: String, _ lines: [String]) -> [String] {
        guard !lines.isEmpty else { return [head] }
        let isShort = lines.count <= 3 && !lines.contains { $0.utf8.contains(UInt8(ascii: "{")) }
        return isShort
            ? ["\(head) { \(lines.joined(separator: " ")) }"] : [head + " {"] + lines.map { "  " + $0 } + ["}"]
    }

    private static func write(_ branches: [SelectionTree.Branch]) -> Written {
        var shapes: [String: String] = [:]
        // An alias must not take the key of a field that comes later.
        let names = Set(branches.flatMap { [$0] + $0.children }.map(\.step.name))
        return write(branches, of: nil, shapes: &shapes, names: names)
    }

    /// GraphQL refuses two fragments that give one key different types, so the later field gets an alias.
    private static func write(
        _ branches: [SelectionTree.Branch], of member: String?, shapes: inout [String: String], names: Set<String>
    ) -> Written {
        var written = Written()
        for branch in branches {
            guard case .field(let field) = branch.step else {
                let inner = write(branch.children, of: branch.step.name, shapes: &shapes, names: names)
                written.lines += block(head(of: branch.step, arguments: []), inner.lines)
                written.shape += "\(branch.step.name){\(inner.shape)}"
                continue
            }
            let inner = write(branch.children)
            let size = SelectionTree.size(of: branch).map { ["\($0): \(GraphQLOperation.pageSize)"] } ?? []
            let head = head(of: branch.step, arguments: size)
            let shape = head + field.type.spelled(with: branch.type.isComposite ? "{\(inner.shape)}" : branch.type.name)
            var key = field.name
            while shapes[key, default: shape] != shape || (key != field.name && names.contains(key)) {
                key += "_" + (member ?? "")
            }
            shapes[key] = shape
            written.lines += block((key == field.name ? "" : key + ": ") + head, inner.lines)
            written.shape += "\(key):\(shape) "
        }
        return written
    }
}
