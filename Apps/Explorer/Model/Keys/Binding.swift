import ExplorerScreen

/// Keys, and what they do as things stand.
struct Binding {
    /// When a binding gets its turn.
    enum Rank {
        /// Even while a dialog is open.
        case always
        case beforePane
        case normal
    }

    /// The first is the one that a hint names. `?` lists them all.
    let keys: [Key]
    /// Further keys, which are not shown.
    let aliases: [Key]
    /// A word or two for the last row. Empty for a key that only `?` mentions.
    let hint: String
    let isEnabled: Bool
    let rank: Rank
    /// Whether its hint stays at the right of the last row, however full that is.
    let isPinned: Bool
    let run: () -> Void

    init(
        _ keys: Key..., or aliases: [Key] = [], hint: String = "", when isEnabled: Bool = true, rank: Rank = .normal,
        isPinned: Bool = false, run: @escaping () -> Void = {}
    ) {
        self.keys = keys
        self.aliases = aliases
        self.hint = hint
        self.isEnabled = isEnabled
        self.rank = rank
        self.isPinned = isPinned
        self.run = run
    }

    /// Whether its key is text while a field is being edited.
    var isCharacter: Bool { if case .character = keys[0] { true } else { false } }

    func matches(_ key: Key) -> Bool { isEnabled && (keys.contains(key) || aliases.contains(key)) }
}

extension [Binding] {
    /// Runs the first binding for this input, and says whether there was one.
    @discardableResult
    func run(_ input: Input) -> Bool {
        guard case .key(let key) = input, let binding = first(where: { $0.matches(key) }) else { return false }
        binding.run()
        return true
    }

    /// As many whole hints as fit.
    func hints(width: Int) -> Line {
        var line = Line()
        for binding in self where binding.isEnabled && !binding.hint.isEmpty {
            let gap = Line(line.spans.isEmpty ? "" : "  ")
            let hint = gap + Line(binding.keys[0].label, .accent.bold) + " \(binding.hint)"
            if line.columns + hint.columns > width { break }
            line += hint
        }
        return line
    }
}

extension Key {
    /// What the screen calls it.
    var label: String {
        switch self {
        case " ": "Space"
        case .character(let scalar): String(scalar)
        case .control(let scalar): "^" + String(scalar).uppercased()
        case .escape: "Esc"
        case .enter: "Enter"
        case .tab: "Tab"
        case .up: "↑"
        case .down: "↓"
        default: String(describing: self)
        }
    }
}
