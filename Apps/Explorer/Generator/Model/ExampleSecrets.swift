/// The secrets of an example's values, each of which is read from an environment variable.
struct ExampleSecrets {
    var variables: SecretVariables = SecretVariables()
    /// By the text that the example would show.
    private var texts: [String: (value: SpannedText, name: String)] = [:]

    /// `nil` unless the value is a secret.
    mutating func variable(holding value: JSON) -> String? {
        guard let text = value.string ?? value.numberText, let (secret, name) = texts[text] else { return nil }
        return variables.variable(for: secret, named: name)
    }

    func occur(in value: JSON) -> Bool {
        if let text = value.string ?? value.numberText { return texts[text] != nil }
        return !texts.isEmpty
            && (value.elements.contains(where: occur) || value.members.contains { occur(in: $0.value) })
    }

    /// Gives the value as an example has it.
    mutating func add(_ value: SpannedText, named name: String) -> JSON {
        if value.hasSecrets { texts[value.text] = (value, name) }
        return JSON(value.text)
    }
}
