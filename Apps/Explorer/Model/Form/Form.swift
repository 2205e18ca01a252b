import ExplorerCatalog
import ExplorerScreen
import Libretto
import LibrettoPlumbing

/// Fields with a cursor. Letters are commands until a field is being edited.
final class Form {
    var fields: [FormField]
    private(set) var index: Int = 0
    private(set) var isEditing: Bool = false
    /// The field that each row of the screen showed last, for clicks.
    var drawnRows: [(area: Rect, field: Int)] = []
    var top: Int = 0
    private let present: (any Dialog) -> Void

    init(_ fields: [FormField], present: @escaping (any Dialog) -> Void) {
        self.fields = fields
        self.present = present
    }

    /// Whether it has more fields than can be taken in at a glance.
    var isLong: Bool { fields.count > 12 }

    var selected: FormField? { fields.indices.contains(index) ? fields[index] : nil }

    /// The text of a field by its key. Setting one that is not there does nothing.
    subscript(key: String) -> String {
        get { fields.first { $0.key == key }?.text ?? "" }
        set { if let position = fields.firstIndex(where: { $0.key == key }) { fields[position].text = newValue } }
    }

    /// The values that are set, by name, for one place.
    func values(in place: String) -> [(name: String, value: String)] {
        fields.filter { $0.place == place && !$0.editor.isEmpty }.map { ($0.name, $0.text) }
    }

    /// Sets a value, adding a field for it if there is none.
    func set(_ name: String, in place: String, to value: String) {
        if !fields.contains(where: { $0.place == place && $0.name == name }) {
            let end = fields.firstIndex(where: \.isWholeBody) ?? fields.count
            fields.insert(FormField(place: place, name: name, isSecret: Redactor().isSecret(name: name)), at: end)
        }
        self["\(place):\(name)"] = value
    }

    func select(_ position: Int, editing: Bool = false) {
        index = max(0, min(position, fields.count - 1))
        isEditing = editing && selected?.choices.isEmpty == true
    }

    /// Goes to the first field that has a problem, and says whether there is one.
    @discardableResult
    func selectProblem(editing: Bool) -> Bool {
        guard let position = fields.firstIndex(where: { $0.problem != nil }) else { return false }
        select(position, editing: editing && !fields[position].isWholeBody)
        return true
    }

    var actions: [Action] {
        guard let field = selected else { return [] }
        if isEditing {
            let next = Action(.tab, "next field") { self.select(self.index + 1, editing: true) }
            return (field.isWholeBody ? [] : [next]) + [Action(.escape, "done") { self.isEditing = false }]
        }
        let change = { if field.choices.isEmpty { self.isEditing = true } else { self.choose(field) } }
        let title = !field.editor.isEmpty ? "clear" : field.example.isEmpty ? "" : "example"
        let clear = Action("x", title) { self.fields[self.index].text = field.editor.isEmpty ? field.example : "" }
        return [Action("i", field.choices.isEmpty ? "edit" : "choose", run: change), Action(" ", run: change), clear]
            + (isLong ? [Action("/", "find field", run: askForField)] : [])
    }

    /// Says whether the input meant anything here.
    func handle(_ input: Input) -> Bool {
        guard let field = selected else { return false }
        if actions.run(input) { return true }
        if case .click(let point) = input, let row = drawnRows.first(where: { $0.area.contains(point) }) {
            select(row.field, editing: true)
            if !isEditing { choose(fields[index]) }
            return true
        }
        switch input {
        case .paste, .key(.backspace): isEditing = true
        case .key(.character(let scalar)) where ("0"..."9").contains(scalar): isEditing = true
        case .key(.left) where !isEditing, .key("h") where !isEditing: return cycle(by: -1)
        case .key(.right) where !isEditing, .key("l") where !isEditing: return cycle(by: 1)
        default: break
        }
        if isEditing, fields[index].editor.handle(input) {
            if fields[index].text != field.text { fields[index].problem = nil }
            return true
        }
        guard let motion = input == .key(.backTab) && isEditing ? .rows(-1) : input.motion else { return false }
        select(index + motion.distance(height: 10), editing: isEditing)
        return true
    }

    /// Goes to the shortest name that holds what is typed, since `name` is also in `name__ic` and `site_name`.
    private func askForField() {
        let start = index
        let prompt = Prompt("Field:", placeholder: "part of its name") { [self] text in
            select(index, editing: selected.map { SearchTerm(text).isFound(in: $0.name) } == true)
        }
        prompt.onChange = { [self] text in
            let term = SearchTerm(text)
            let matches = text.isEmpty ? [] : fields.indices.filter { term.isFound(in: fields[$0].name) }
            select(matches.min { fields[$0].name.count < fields[$1].name.count } ?? start)
            top = index
        }
        prompt.onMotion = { [self] in select(index + $0.distance(height: 10)) }
        present(prompt)
    }

    private func cycle(by step: Int) -> Bool {
        if !fields[index].choices.isEmpty { fields[index].cycle(by: step) }
        return true
    }

    private func choose(_ field: FormField) {
        let chosen = field.isList ? field.text.split(separator: ",").map(\.trimmed) : [field.text]
        let rows =
            [Line("not set", .faint)] + field.choices.map { Line($0) + Line(chosen.contains($0) ? " ✓" : "", .good) }
        let current = field.choices.firstIndex(of: field.text).map { $0 + 1 } ?? 0
        present(
            ListDialog(field.name, rows: rows, selecting: current) { [self] row in
                let choose = { self.fields[self.index].choose(row == 0 ? "" : field.choices[row - 1]) }
                let type = Action("i", "type another value") { self.isEditing = true }
                return [Action(.enter, "choose", run: choose), Action(" ", run: choose), type]
            })
    }
}
