extension JSON {
    /// A string, a number or a boolean as text. YAML turns an unquoted `1.0` or `200` into a number.
    var scalarText: String? { string ?? numberText ?? bool.map(String.init) }

    /// The value as a person would type it: a string bare, and anything else as JSON.
    public var typedText: String { string ?? text() }

    /// The value, unless it is missing or `null`.
    var present: JSON? { exists && !isNull ? self : nil }

    /// Whether it is a number that is written with no fraction and no exponent.
    public var isWholeNumber: Bool { numberText?.utf8.contains(where: ".eE".utf8.contains) == false }

    /// Whether it is `true`, with or without quotes.
    var isTrue: Bool { bool ?? (string == "true") }

    /// The texts of a list, or of a single value that stands where a list belongs.
    var texts: [String] { scalarText.map { [$0] } ?? elements.compactMap(\.scalarText) }
}
