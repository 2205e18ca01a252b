import LibrettoPlumbing

/// A parameter's value as the SDK spells it, with the secrets of the text that it was read from.
struct StyledValue {
    let parameter: Endpoint.Parameter
    private let value: JSON
    private let typed: SpannedText
    private let styled: StyledParameter

    init(_ parameter: Endpoint.Parameter, value: JSON, typed: SpannedText?) {
        self.parameter = parameter
        self.value = value
        self.typed = typed ?? ""
        styled = StyledParameter(parameter.name, json: value, style: parameter.parameterStyle)
    }

    var pathText: SpannedText { spans(styled.pathText) }
    var headerText: SpannedText { spans(styled.text { $0 }) }
    var cookies: [SpannedText] { styled.cookies.map(item) }
    var queryPieces: [SpannedText] { styled.queryPieces.map(item) }
    /// Names and values with no escapes.
    var pairs: [(name: String, value: SpannedText)] { styled.pairs().map { ($0.name, spans($0.value)) } }

    /// The value as the whole query. An object in a form follows the rules of a form body.
    var wholeQuery: SpannedText {
        guard parameter.contentKind == .form else {
            return spans(PercentEncoding.strict.escape(parameter.contentKind == .json ? value.text() : value.typedText))
        }
        guard value.kind == .object else { return spans(PercentEncoding.literal.escape(value.typedText)) }
        return value.members.flatMap { name, member in
            let field = parameter.encodings[name] ?? Endpoint.Parameter(name: name, place: .body)
            return StyledValue(field, value: member, typed: typed).queryPieces
        }.joined(separator: "&")
    }

    func spans(_ spelled: String) -> SpannedText { typed.respelled(as: spelled, named: parameter.name) }

    private func item(_ piece: String) -> SpannedText {
        guard case (let name, let value?) = piece.cut(at: "=") else { return spans(piece) }
        return SpannedText(name + "=") + spans(value)
    }
}
