import LibrettoErrors

/// Text in which `${NAME}` stands for an environment variable, so that a secret can be named without being stored.
public struct Template: Sendable {
    /// The text between the references. There is one more of these than of `variables`.
    private var literals: [String] = [""]
    public private(set) var variables: [String] = []

    public init(_ text: String) {
        var rest = text.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            let name = rest.dropFirst().prefix(while: Self.isNameScalar)
            if scalar == "$", rest.first == "{", !name.isEmpty, rest[name.endIndex...].first == "}" {
                variables.append(String(name))
                literals.append("")
                rest = rest[name.endIndex...].dropFirst()
            } else {
                literals[literals.count - 1].unicodeScalars.append(scalar)
            }
        }
    }

    /// The text with the variables' values in it. One that is unset or empty is an error.
    public func expanded(in environment: [String: String]) throws -> String {
        try zip(variables, literals.dropFirst()).reduce(literals[0]) { text, next in
            guard let value = environment[next.0], !value.isEmpty else {
                throw StorageError("The environment variable \(next.0) is not set. Export it and start libretto again.")
            }
            return text + value + next.1
        }
    }

    /// Whether storing this as the value of `name` would store a secret.
    func spellsOutSecret(named name: String, to redactor: Redactor) -> Bool {
        let words = literals.flatMap { $0.split(separator: " ") }
        if variables.isEmpty, !words.isEmpty, redactor.isSecret(name: name) { return true }
        // As the value of a harmless name, a word is judged by its look alone.
        return words.contains { redactor.text("v=\($0)") != "v=\($0)" } || literals.contains { redactor.text($0) != $0 }
    }

    static func isNameScalar(_ scalar: Unicode.Scalar) -> Bool {
        scalar == "_" || ("0"..."9").contains(scalar) || (scalar.isASCII && scalar.properties.isAlphabetic)
    }
}
