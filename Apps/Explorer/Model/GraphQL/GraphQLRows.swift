import ExplorerCatalog
import LibrettoPlumbing

/// The rows of a GraphQL form: the arguments, the selection, and the query.
///
/// The query follows the other rows until the user edits it. From then on the arguments follow the query.
struct GraphQLRows {
    typealias Row = FormField<FieldKey>

    /// What the rows were last made to fit.
    private var followed: [String]?

    /// The two rows after the arguments.
    static var ownRows: [Row] {
        [
            Row(
                key: .selection, placeholder: "the usual fields; F chooses others",
                help: "The fields to ask for, as in id,owner.name. F shows them as a tree."),
            Row(
                key: .graphQLQuery, help: "What is sent. Edit it, or press x to type another. x again brings it back.",
                editor: TextEditor(isMultiline: true)),
        ]
    }

    /// The rows in `form` that say what is asked. A query that Libretto wrote is not among them, and is written anew.
    static func isSent(_ row: Row) -> Bool { row.key != .graphQLQuery || row.text != row.example }

    /// - Parameter row: Makes the row of an argument.
    mutating func update(_ form: Form<FieldKey>, for spec: CallSpec, row: (Field) -> Row) {
        guard let position = form.position(of: .graphQLQuery), !(form.isEditing && form.index == position) else {
            return
        }
        let state = spec.values.map { $0.key.placeName == "graphql" ? $0.key.name + ":" + $0.text : $0.key.storedName }
        guard state != followed || form.fields[position].isEmpty else { return }
        followed = state
        // A text that is half typed leaves the rows as they were. Sending says what is wrong with it.
        guard let query = try? spec.graphQLQuery() else { return }
        if !query.isTyped {
            form.fields[position].text = query.text
            form.fields[position].example = query.text
        }
        let selected = form.selected?.key
        let old = Dictionary(form.fields.map { ($0.key, $0) }) { first, _ in first }
        let wanted = query.fields.map(row).map { new in
            var row = new
            if let former = old[new.key] { (row.editor, row.problem) = (former.editor, former.problem) }
            return row
        }
        let keys = Set(wanted.map(\.key))
        // A value whose variable is gone stays in view, and is refused until it is cleared.
        let others = form.fields.filter { !keys.contains($0.key) && ($0.key.placeName != "argument" || !$0.isEmpty) }
        form.fields = wanted.filter(\.isRequired) + wanted.filter { !$0.isRequired } + others
        form.select(selected.flatMap(form.position) ?? 0, editing: form.isEditing)
    }
}
