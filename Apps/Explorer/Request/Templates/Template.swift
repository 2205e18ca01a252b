import LibrettoPlumbing

/// Text and variables. Users type `${NAME}` for one of the environment, and saved requests have `{{name}}`.
public struct Template: Sendable {
    /// A stretch of a template.
    public enum Piece: Sendable {
        case text(String)
        /// `${NAME}`, which lets a secret be named without being stored.
        case environment(String)
        /// `{{name}}`, or `{{%name}}` if it is to be percent-encoded wherever it stands.
        case variable(String, isPercentEncoded: Bool = false)
        /// A value that has been filled in and escaped already.
        case spelled(SpannedText)
    }

    /// In order. No text is empty.
    public let pieces: [Piece]

    /// The template of these pieces.
    public init(_ pieces: some Sequence<Piece> = []) {
        self.pieces = pieces.filter { if case .text("") = $0 { false } else { true } }
    }

    /// Exactly `text`.
    public init(literal text: String) { self.init([.text(text)]) }

    /// Exactly `value`, which gets no further escapes.
    public init(spelled value: SpannedText) { self.init([.spelled(value)]) }

    /// Reads the `{{name}}` of a saved request. Braces around a name that `isVariable` denies are text.
    public init(saved text: String, isVariable: (String) -> Bool = { _ in true }) {
        guard text.containsBytes(of: "{{") else {
            self.init(literal: text)
            return
        }
        let pieces = PlaceholderText(text, braces: 2).pieces.map { piece -> Piece in
            guard piece.isName else { return .text(piece.text) }
            let isPercentEncoded = piece.text.hasPrefix("%")
            let name = isPercentEncoded ? String(piece.text.dropFirst()) : piece.text
            return isVariable(name) ? .variable(name, isPercentEncoded: isPercentEncoded) : .text("{{\(piece.text)}}")
        }
        self.init(pieces)
    }

    /// Reads the `${NAME}` that a user typed, and any `{{name}}` that `isVariable` accepts.
    ///
    /// Before a name in braces, each pair of dollar signs stands for one, so `$${NAME}` is the text `${NAME}`.
    public init(typed text: String, isVariable: ((String) -> Bool)? = nil) {
        let (references, tail) = DollarReference.all(in: text)
        var pieces: [Piece] = []
        var pending = ""
        func endText() {
            pieces += isVariable.map { Template(saved: pending, isVariable: $0).pieces } ?? [.text(pending)]
            pending = ""
        }
        for reference in references {
            pending += reference.textBefore + String(repeating: "$", count: reference.dollars / 2)
            if reference.isEscaped {
                pending += "{\(reference.name)}"
            } else {
                endText()
                pieces.append(.environment(reference.name))
            }
        }
        pending += tail
        endText()
        self.init(pieces)
    }

    /// What to type for exactly `text`. With `names`, references to any other variable stay references.
    public static func literal(_ text: String, only names: Set<String>? = nil) -> String {
        DollarReference.rewriting(text) { reference in
            let isKept = names.map { !$0.contains(reference.name) || reference.isEscaped } ?? false
            return isKept ? reference.dollars : 2 * reference.dollars
        }
    }

    /// Version 1 of the stored files had no escape: every dollar sign but the last was text.
    public static func upgradingFromVersion1(_ text: String) -> String {
        DollarReference.rewriting(text) { 2 * $0.dollars - 1 }
    }

    /// Whether the byte may be part of an environment variable's name.
    public static func isNameByte(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte == UInt8(ascii: "_") }

    /// One after the other.
    public static func + (left: Template, right: Template) -> Template { Template(left.pieces + right.pieces) }

    /// Whether it has no piece.
    public var isEmpty: Bool { pieces.isEmpty }

    /// Whether anything in it is still to be filled in.
    public var hasVariables: Bool { pieces.contains { $0.name != nil } }

    /// The names in `{{` and `}}`, each once.
    public var names: [String] {
        pieces.compactMap { if case .variable(let name, _) = $0 { name } else { nil } }.unique { $0 }
    }

    /// The names in `${` and `}`.
    public var environmentNames: [String] {
        pieces.compactMap { if case .environment(let name) = $0 { name } else { nil } }
    }

    /// The text around its variables.
    public var literals: [String] { pieces.compactMap { if case .text(let text) = $0 { text } else { nil } } }

    /// As a saved request spells it.
    public var text: String { pieces.map(\.text).joined() }

    /// As a user has to type it.
    public var typedText: String {
        var result = ""
        var pending = ""
        for piece in pieces {
            guard case .environment = piece else {
                pending += piece.text
                continue
            }
            let dollars = pending.utf8.reversed().prefix { $0 == UInt8(ascii: "$") }.count
            result += Self.literal(pending) + String(repeating: "$", count: dollars) + piece.text
            pending = ""
        }
        return result + Self.literal(pending)
    }

    /// Its shape: each variable is a span of one digit, which is valid inside a JSON string and outside one.
    public var sample: SpannedText {
        pieces.map { piece in
            piece.name.map { SpannedText("0", secret: Secret("0", name: $0)) } ?? SpannedText(piece.text)
        }.joined()
    }

    /// The object or array that it is, whatever its variables hold.
    public var json: JSON? { sample.json }

    /// The same variables, with `change` made to the text around them.
    public func mappingText(_ change: (String) throws -> String) rethrows -> Template {
        try Template(pieces.map { if case .text(let text) = $0 { try .text(change(text)) } else { $0 } })
    }

    /// The text with the environment's values as they are.
    /// - Throws: `RenderFault` for a variable that is unset or empty.
    public func filled(from environment: [String: String]) throws -> String {
        var filler = TemplateFiller(environment: environment)
        let text = filler.fill(self).text
        if let fault = filler.faults.first { throw fault }
        return text
    }
}

extension Template.Piece {
    /// The name of its variable, if it is one.
    public var name: String? {
        switch self {
        case .environment(let name), .variable(let name, _): name
        case .text, .spelled: nil
        }
    }

    /// As it is written.
    public var text: String {
        switch self {
        case .text(let text): text
        case .environment(let name): "${\(name)}"
        case .variable(let name, let isPercentEncoded): "{{\(isPercentEncoded ? "%" : "")\(name)}}"
        case .spelled(let value): value.text
        }
    }
}
