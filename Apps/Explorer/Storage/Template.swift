import LibrettoPlumbing

/// Text in which `${NAME}` stands for an environment variable, so that a secret can be named without being stored.
///
/// Before a name in braces, each pair of dollar signs stands for one, so `$${NAME}` is the text `${NAME}`.
public struct Template: Sendable {
    /// The text around the references. There is one more of these than of `variables`.
    public private(set) var literals: [String] = [""]
    /// The names that are referred to, in order.
    public private(set) var variables: [String] = []

    /// Reads the references in `text`.
    public init(_ text: String) {
        let (marks, tail) = Self.marks(in: text)
        for mark in marks {
            literals[literals.count - 1] += mark.textBefore + String(repeating: "$", count: mark.dollars / 2)
            if mark.dollars.isMultiple(of: 2) {
                literals[literals.count - 1] += "{\(mark.name)}"
            } else {
                variables.append(mark.name)
                literals.append("")
            }
        }
        literals[literals.count - 1] += tail
    }

    /// The template that stands for exactly `text`. With `names`, references to any other variable stay references.
    public static func literal(_ text: String, only names: Set<String>? = nil) -> String {
        rewriting(text) { mark in
            guard let names else { return 2 * mark.dollars }
            return names.contains(mark.name) && !mark.dollars.isMultiple(of: 2) ? 2 * mark.dollars : mark.dollars
        }
    }

    /// Version 1 of the stored files had no escape: every dollar sign but the last was text.
    static func upgradingFromVersion1(_ text: String) -> String { rewriting(text) { 2 * $0.dollars - 1 } }

    /// The text with `value` in the place of each reference.
    public func filled(_ value: (_ variable: String) throws -> String) rethrows -> String {
        var text = literals[0]
        for (variable, literal) in zip(variables, literals.dropFirst()) { text += try value(variable) + literal }
        return text
    }

    /// A variable's value. One that is unset or empty is an error.
    public static func value(of variable: String, in environment: [String: String]) throws -> String {
        guard let value = environment[variable], !value.isEmpty else {
            throw StorageError("The environment variable \(variable) is not set. Export it and start libretto again.")
        }
        return value
    }

    /// Whether storing this as the value of `name` would store a secret.
    public func spellsOutSecret(named name: String, judgedBy isSecret: (_ value: String, _ name: String) -> Bool)
        -> Bool
    {
        // Beside a reference, as in `Bearer ${TOKEN}`, the name is explained, and only the text's look can tell.
        literals.contains { isSecret($0, variables.isEmpty ? name : "") }
    }

    /// Whether the byte may be part of a variable's name.
    public static func isNameByte(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte == UInt8(ascii: "_") }

    /// A run of dollar signs and a name in braces.
    private struct Mark {
        let textBefore: String
        let dollars: Int
        let name: String
    }

    private static func marks(in text: String) -> (marks: [Mark], tail: String) {
        let parts = text.pieces(between: "${")
        var marks: [Mark] = []
        var pending = parts[0]
        for part in parts.dropFirst() {
            let name = part.utf8.prefix(while: isNameByte)
            guard !name.isEmpty, part.utf8[name.endIndex...].first == UInt8(ascii: "}") else {
                pending += "${" + part
                continue
            }
            let extra = pending.utf8.reversed().prefix { $0 == UInt8(ascii: "$") }.count
            let before = String(decoding: pending.utf8.dropLast(extra), as: UTF8.self)
            marks.append(Mark(textBefore: before, dollars: extra + 1, name: String(decoding: name, as: UTF8.self)))
            pending = String(decoding: part.utf8[name.endIndex...].dropFirst(), as: UTF8.self)
        }
        return (marks, pending)
    }

    private static func rewriting(_ text: String, dollars: (Mark) -> Int) -> String {
        let (marks, tail) = marks(in: text)
        return marks.map { $0.textBefore + String(repeating: "$", count: dollars($0)) + "{\($0.name)}" }.joined() + tail
    }
}
