import ExplorerScreen

/// A key and what it does. The same list runs the keys and writes their hints, so the two cannot disagree.
struct Action {
    let key: Key
    /// Empty for a key that only the help mentions.
    let title: String
    let run: () -> Void

    init(_ key: Key, _ title: String = "", run: @escaping () -> Void = {}) {
        self.key = key
        self.title = title
        self.run = run
    }

    var keyName: String {
        switch key {
        case " ": "Space"
        case .character(let scalar): String(scalar)
        case .control(let scalar): "^" + String(scalar).uppercased()
        case .escape: "Esc"
        case .enter: "Enter"
        case .tab: "Tab"
        default: String(describing: key)
        }
    }
}

extension [Action] {
    /// Runs the first action for this input, and says whether there was one.
    @discardableResult
    func run(_ input: Input) -> Bool { first { .key($0.key) == input }?.run() != nil }

    /// As many whole hints as fit.
    func hints(width: Int) -> Line {
        var line = Line()
        for action in self where !action.title.isEmpty {
            let hint = Line(line.spans.isEmpty ? "" : "  ") + Line(action.keyName, .accent.bold) + " \(action.title)"
            if line.columns + hint.columns > width { break }
            line += hint
        }
        return line
    }
}

extension Input {
    /// The movement that a key or the wheel asks for.
    var motion: Motion? {
        switch self {
        case .key(let key): Motion(key)
        case .scroll(let direction, _): .rows(3 * direction)
        default: nil
        }
    }
}
