import ExplorerCatalog
import ExplorerScreen

/// Bindings that belong together, and their line in `?`.
struct KeyRow {
    /// `nil` for keys that `?` lists elsewhere, or that only the last row mentions.
    let help: String?
    let bindings: [Binding]

    init(_ help: String?, _ bindings: Binding...) { self.init(help, all: bindings) }

    init(_ help: String?, all bindings: [Binding]) {
        self.help = help
        self.bindings = bindings
    }

    /// Its line in `?`, 38 columns wide.
    var line: Line? {
        let keys = bindings.flatMap(\.keys).unique { $0 }.map(\.label).joined(separator: " ")
        return help.map { Line(keys.fitted(to: 11), .accent.bold) + Line($0.fitted(to: 27)) }
    }

    /// The vertical movements, which are the same in every pane and dialog.
    static func movements(_ move: @escaping (Motion) -> Void) -> [KeyRow] {
        [
            KeyRow(
                "move; h l or ← → sideways", Binding(.up, "k", or: [.control("p")]) { move(.rows(-1)) },
                Binding(.down, "j", or: [.control("n")]) { move(.rows(1)) }),
            KeyRow(
                "ends, half a screen", Binding("g", or: [.home]) { move(.first) },
                Binding("G", or: [.end]) { move(.last) },
                Binding(.control("d")) { move(.halfScreens(1)) }, Binding(.control("u")) { move(.halfScreens(-1)) }),
            KeyRow(
                nil, Binding(.pageUp, .control("b")) { move(.halfScreens(-2)) },
                Binding(.pageDown, .control("f")) { move(.halfScreens(2)) }),
        ]
    }

    /// The keys of a form's fields, in a pane or in a dialog.
    static func fields<Name>(of form: Form<Name>?) -> [KeyRow] {
        let field = form?.selected
        let isEditing = form?.isEditing ?? false
        let isIdle = field != nil && !isEditing
        let hasChoices = !(field?.choices.isEmpty ?? true)
        return [
            KeyRow(
                "edit or choose",
                Binding("i", " ", hint: hasChoices ? "choose" : "edit", when: isIdle) { form?.changeSelected() }),
            KeyRow(
                "step through choices", Binding("h", or: [.left], when: isIdle) { form?.stepChoice(by: -1) },
                Binding("l", or: [.right], when: isIdle) { form?.stepChoice(by: 1) }),
            KeyRow(
                "clear, or back to example",
                Binding("x", hint: field?.clearingHint ?? "", when: isIdle) { form?.clearSelected() }),
            KeyRow(
                "find a field, if many",
                Binding("/", hint: "find field", when: isIdle && form?.isLong ?? false) { form?.askForField() }),
            KeyRow(
                nil,
                Binding(.tab, hint: "next field", when: isEditing && !(field?.isMultiline ?? false)) {
                    form?.move(.rows(1))
                },
                Binding(.backTab, when: isEditing) { form?.move(.rows(-1)) },
                Binding(.escape, hint: "done", when: isEditing) { form?.stopEditing() }),
        ]
    }
}

extension [KeyRow] {
    var bindings: [Binding] { flatMap(\.bindings).filter(\.isEnabled) }
}

extension Input {
    /// Calls `move` if this is a movement key or the wheel, and says whether it was.
    @discardableResult
    func move(_ move: @escaping (Motion) -> Void) -> Bool {
        guard case .scroll(let direction, _) = self else { return KeyRow.movements(move).bindings.run(self) }
        move(.wheel(direction))
        return true
    }
}
