import LibrettoPlumbing

/// A described parameter with its value, which the SDK spells. An empty list is sent as an empty value.
struct StyledValue {
    typealias Pair = (name: String, value: String)

    let parameter: Endpoint.Parameter
    private let value: JSON
    private let styled: StyledParameter

    init(parameter: Endpoint.Parameter, value: JSON) {
        self.parameter = parameter
        self.value = value
        styled = StyledParameter(parameter.name, json: value, style: parameter.parameterStyle)
    }

    var pathText: String { styled.pathText }
    var cookies: [String] { styled.cookies }
    var queryPieces: [String] { styled.queryPieces }

    /// The value as part of a path, or as a header.
    func joined(_ escaping: PercentEncoding) -> String { styled.text(escaping: escaping.escape) }

    /// Escaped names and values.
    func pairs(_ escaping: PercentEncoding) -> [Pair] { styled.pairs(escaping: escaping.escape) }

    /// The value as the whole query. An object in a form follows the rules of a form body.
    var wholeQuery: String {
        guard parameter.contentKind == .form else {
            return PercentEncoding.strict.escape(parameter.contentKind == .json ? value.text() : value.typedText)
        }
        guard value.kind == .object else { return PercentEncoding.literal.escape(value.typedText) }
        return FormWriter.pieces(of: value, encodings: parameter.encodings).joined(separator: "&")
    }
}
