/// The `pattern` of a schema, or a key of its `patternProperties`.
final class SchemaPattern {
    /// The most steps for each character of a text.
    private static let effort: Int = 1000

    let source: String
    private let compiled: Result<TextPattern, TextPattern.Refusal>

    init(_ source: String) {
        self.source = source
        compiled = Result { () throws(TextPattern.Refusal) in try TextPattern(source, dialect: .ecma) }
    }

    func matches(_ text: JSON) throws(Uncheckable) -> Bool {
        switch compiled {
        case .failure(let refusal): throw Uncheckable(reason: "its pattern cannot be used, since \(refusal.reason)")
        case .success(let pattern):
            guard let isFound = pattern.matches(string: text, effort: Self.effort) else {
                throw Uncheckable(reason: "its pattern takes more than \(Self.effort) steps for each character")
            }
            return isFound
        }
    }
}
