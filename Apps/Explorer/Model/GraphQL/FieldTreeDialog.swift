import ExplorerCatalog
import ExplorerScreen
import LibrettoPlumbing

/// The fields of a GraphQL operation as a tree, in which those to ask for are ticked.
final class FieldTreeDialog: Dialog {
    private(set) var isDone: Bool = false

    private let operation: GraphQLOperation
    private let usual: [[String]]
    private let onChoice: (_ selection: String) -> Void
    private unowned let window: Window
    /// The path of each scalar that is ticked, in the order of the query.
    private var ticked: [[String]]
    /// Those, and the paths that lead to them.
    private var touched: Set<[String]> = []
    /// The fields in view. A schema has circles, so a field's own are read only when it is unfolded.
    private var rows: [GraphQLChoice]
    private var cursor: ListCursor = ListCursor()
    private var prompt: Prompt?
    private var frames: (top: Rect, bottom: Rect)?

    /// - Parameter onChoice: Gets the paths between commas, or nothing if they are the usual ones.
    init(_ operation: GraphQLOperation, selection: String, in window: Window, onChoice: @escaping (String) -> Void) {
        self.operation = operation
        self.window = window
        self.onChoice = onChoice
        usual = (try? operation.selectedPaths(of: "")) ?? []
        ticked = []
        rows = operation.choices
        tick((try? operation.selectedPaths(of: selection)) ?? usual)
    }

    var hints: [Binding]? { prompt == nil ? bindings : nil }

    func handle(_ input: Input) {
        if let prompt {
            prompt.handle(input)
            if prompt.isDone { self.prompt = nil }
        } else if case .click(let point) = input {
            cursor.click(at: point, count: rows.count)
        } else if !bindings.run(input) {
            input.move { self.cursor.move($0, count: self.rows.count) }
        }
    }

    func layOut(in body: Rect, footer: Rect) {
        prompt?.layOut(in: body, footer: footer)
        let parts = body.split(top: body.height - (body.height > 12 ? 4 : 0))
        frames = parts
        cursor.layOut(count: rows.count, in: parts.top.insideFrame)
    }

    func draw(on grid: inout Grid) {
        guard let frames else { return }
        grid.cursor = nil
        let count = Line(ticked.count.counted("field"), .faint)
        grid.frame(frames.top, title: Line("Fields of \(operation.name)", .heading), corner: count, isFocused: true)
        cursor.draw(count: rows.count, on: &grid, isFocused: true, row: line)
        grid.frame(frames.bottom, title: "", isFocused: false)
        let help = frames.bottom.insideFrame
        grid.draw(Line(Prose.sentence(rows[cursor.index].docs), .faint).wrapped(to: max(1, help.width)), in: help)
        prompt?.draw(on: &grid)
    }

    private var bindings: [Binding] {
        let row = rows[cursor.index]
        let isFolded = row.hasFields && !isUnfolded(cursor.index)
        return [
            Binding(" ", hint: touched.contains(row.path) ? "leave out" : "select") { self.toggle(row) },
            Binding(.enter, hint: "done", run: finish),
            Binding("l", or: [.right], hint: "unfold", when: isFolded) {
                self.rows.insert(contentsOf: row.children, at: self.cursor.index + 1)
            },
            Binding("h", or: [.left], hint: isUnfolded(cursor.index) ? "fold" : "", run: foldOrAscend),
            Binding("/", hint: "find", run: askForName),
            Binding("x", hint: "none") { self.tick([]) },
            Binding("R", hint: "usual") { self.tick(self.usual) },
            Binding(.escape, or: ["q"], hint: "discard") { self.isDone = true },
        ]
    }

    private func isUnfolded(_ index: Int) -> Bool {
        index + 1 < rows.count && rows[index + 1].path.count > rows[index].path.count
    }

    private func line(_ index: Int) -> Line {
        let row = rows[index]
        let name = row.path[row.path.count - 1]
        let margin = String(repeating: "  ", count: row.path.count - 1)
        let fold = row.hasFields ? (isUnfolded(index) ? "▾ " : "▸ ") : "  "
        let notes = [row.typeName, row.isDeprecated ? "deprecated" : ""].filter { !$0.isEmpty }
        return Line(margin + fold, .faint) + Line(touched.contains(row.path) ? "✓ " : "  ", .good)
            + Line(row.typeName.isEmpty ? "on " + name : name, row.isDeprecated ? .faint : .plain)
            + Line("  " + notes.joined(separator: ", "), .faint)
    }

    private func tick(_ paths: [[String]]) {
        ticked = paths
        touched = Set(paths.flatMap { path in path.indices.map { Array(path[...$0]) } })
    }

    private func toggle(_ row: GraphQLChoice) {
        guard !touched.contains(row.path) else { return tick(ticked.filter { !$0.starts(with: row.path) }) }
        do {
            tick(ticked + (try operation.selectedPaths(of: row.path.joined(separator: "."))))
        } catch {
            window.warn("\(error)")
        }
    }

    private func foldOrAscend() {
        let depth = rows[cursor.index].path.count
        guard isUnfolded(cursor.index) else {
            let parent = rows[..<cursor.index].lastIndex { $0.path.count < depth }
            return cursor.select(parent ?? cursor.index, count: rows.count)
        }
        rows.removeSubrange(rows[(cursor.index + 1)...].prefix { $0.path.count > depth }.indices)
    }

    /// Goes to the shortest name that holds what is typed.
    private func askForName() {
        let start = cursor.index
        prompt = Prompt("Field:", placeholder: "part of its name") { _ in }
        prompt?.onChange = { [unowned self] text in
            let names = rows.map { $0.path[$0.path.count - 1].lowercased() }
            let matches = text.isEmpty ? [] : names.indices.filter { names[$0].containsBytes(of: text.lowercased()) }
            cursor.select(matches.min { names[$0].count < names[$1].count } ?? start, count: rows.count)
        }
    }

    private func finish() {
        guard !ticked.isEmpty else { return window.warn("Select at least one field.") }
        isDone = true
        onChoice(Set(ticked) == Set(usual) ? "" : ticked.map { $0.joined(separator: ".") }.joined(separator: ","))
    }
}
