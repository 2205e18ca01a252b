import ExplorerCatalog
import ExplorerScreen
import LibrettoPlumbing

/// One value of a form.
struct FormField {
    /// Where the value goes, such as `query`, `header` or `auth`.
    let place: String
    let name: String
    var isRequired: Bool = false
    var isSecret: Bool = false
    /// Shown while the field is empty: its type, default or example.
    var placeholder: String = ""
    var help: String = ""
    var choices: [String] = []
    /// Whether it takes several of its choices, between commas.
    var isList: Bool = false
    /// Whether `${NAME}` in it stands for an environment variable.
    var expandsVariables: Bool = true
    var editor: TextEditor = TextEditor()
    /// What a body started as, to go back to.
    var example: String = ""
    /// What is wrong with the value, in the explorer's words or the server's.
    var problem: String?
    /// The keys in a body that the problem is about.
    var flagged: [String] = []

    /// The place of a body that is edited as one text.
    static let wholeBody: String = "content"

    /// As stored requests spell it.
    var key: String { "\(place):\(name)" }
    var isWholeBody: Bool { place == Self.wholeBody }

    var text: String {
        get { editor.text }
        set { (editor, problem) = (TextEditor(newValue, isMultiline: isWholeBody), nil) }
    }

    static func body(_ text: String, mediaType: String, isRequired: Bool = false) -> FormField {
        var field = FormField(place: wholeBody, name: "body", isRequired: isRequired, placeholder: mediaType)
        (field.text, field.example, field.expandsVariables) = (text, text, false)
        return field
    }

    mutating func complain(_ message: String) { problem = problem.map { "\($0) \(message)" } ?? message }

    /// Takes a choice. A list gains it, or loses it if it has it.
    mutating func choose(_ choice: String) {
        let chosen = text.split(separator: ",").map(\.trimmed)
        guard isList, !choice.isEmpty else {
            text = choice
            return
        }
        text = (chosen.contains(choice) ? chosen.filter { $0 != choice } : chosen + [choice]).joined(separator: ",")
    }

    /// Moves to another choice. Being unset is one of them.
    mutating func cycle(by step: Int) {
        let all = [""] + choices
        text = all[((all.firstIndex(of: text) ?? 0) + step + all.count) % all.count]
    }

    /// The name of a variable is no secret, and is worth seeing.
    func paint(_ line: String) -> Line {
        if problem != nil, flagged.contains(where: { line.trimmed.hasPrefix("\"\($0)\":") }) {
            return Line(line, .bad.underlined)
        }
        if isWholeBody { return placeholder.contains("json") ? .json(line) : Line(line) }
        return Line(
            isSecret && !line.contains("${") && !line.contains("{{") ? String(repeating: "•", count: line.count) : line)
    }
}
