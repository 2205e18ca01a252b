import LibrettoPlumbing

/// Spells a value in its parameter's style, as OpenAPI and RFC 6570 do. An empty list is sent as an empty value.
struct StyledValue {
    typealias Pair = (name: String, value: String)

    let parameter: Endpoint.Parameter
    private let value: JSON

    init(parameter: Endpoint.Parameter, value: JSON) {
        self.parameter = parameter
        let isJSON = parameter.mediaType.map(Endpoint.Content.Kind.init) == .json
        self.value = isJSON ? JSON(value.text()) : value
    }

    /// The value as part of a path, or as a header.
    func joined(_ escaping: PercentEncoding) -> String {
        let prefix = parameter.style.pathPrefix
        switch parameter.style {
        case .matrix:
            return pairs(escaping).map { prefix + $0.name + ($0.value.isEmpty ? "" : "=" + $0.value) }.joined()
        case .label:
            return prefix + words(escaping).joined(separator: parameter.explodes ? prefix : delimiter(escaping))
        default:
            return words(escaping).joined(separator: delimiter(escaping))
        }
    }

    /// The value as part of a path. A `?` or a `#` is always escaped, since it would end the path.
    var pathText: String {
        if parameter.allowsReserved { return joined(.literal).replacingScalars("?", with: "%3F") }
        guard parameter.spansSegments, let text = value.string else { return joined(.strict) }
        return text.pieces(between: "/").map(PercentEncoding.strict.escape).joined(separator: "/")
    }

    /// The `name=value` pieces of a `Cookie` header. The style `cookie` escapes nothing.
    var cookies: [String] { pairs(parameter.style == .cookie ? .verbatim : .cookie).map { "\($0.name)=\($0.value)" } }

    /// The `name=value` pieces of a query or a form.
    var queryPieces: [String] {
        pairs(parameter.allowsReserved ? .reserved : .strict).map { "\($0.name)=\($0.value)" }
    }

    /// The value as the whole query.
    var wholeQuery: String {
        guard parameter.mediaType.map(Endpoint.Content.Kind.init) == .form else {
            return PercentEncoding.strict.escape(value.typedText)
        }
        guard value.kind == .object else { return PercentEncoding.literal.escape(value.typedText) }
        return value.members.flatMap { key, value in
            StyledValue(parameter: Endpoint.Parameter(name: key, place: .query), value: value).queryPieces
        }.joined(separator: "&")
    }

    /// Escaped names and values.
    func pairs(_ escaping: PercentEncoding) -> [Pair] {
        let escape = escaping.escape
        let isNested = value.count > 0
        if isNested, parameter.style == .deepObject { return Self.bracketed(value, under: parameter.name, escaping) }
        guard isNested, parameter.explodes else {
            return [(escape(parameter.name), words(escaping).joined(separator: delimiter(escaping)))]
        }
        let members = value.kind == .object ? Array(value.members) : [(key: parameter.name, value: value)]
        return members.flatMap { key, member in
            let elements = member.array ?? [member]
            return elements.map { (escape(key), word($0, escaping)) }
        }
    }

    private func words(_ escaping: PercentEncoding) -> [String] {
        guard value.kind == .object else { return (value.array ?? [value]).map { word($0, escaping) } }
        let members = value.members
        return members.flatMap { key, value in
            let pair = [key, Self.text(value)].map(escaping.escape)
            return parameter.explodes ? [pair.joined(separator: "=")] : pair
        }
    }

    /// One element, which in Swagger may be a list with a delimiter of its own.
    private func word(_ element: JSON, _ escaping: PercentEncoding, depth: Int = 0) -> String {
        guard let inner = element.array, depth < parameter.innerDelimiters.count else {
            return escaping.escape(Self.text(element))
        }
        let delimiter = parameter.innerDelimiters[depth]
        return inner.map { word($0, escaping, depth: depth + 1) }.joined(
            separator: delimiter == "," ? delimiter : escaping.escape(delimiter))
    }

    /// A comma is left bare, which tells it from the escaped commas within the elements.
    private func delimiter(_ escaping: PercentEncoding) -> String {
        let delimiter = parameter.style.delimiter
        return delimiter == "," ? delimiter : escaping.escape(delimiter)
    }

    /// OpenAPI defines only one level of `a[b]`. Deeper ones and lists are written as Rails, PHP and Stripe read them.
    private static func bracketed(_ root: JSON, under name: String, _ escaping: PercentEncoding) -> [Pair] {
        var pairs: [Pair] = []
        var pending = [(name: name, value: root)]
        while let (name, value) = pending.popLast() {
            guard value.kind == .array || value.kind == .object else {
                pairs.append((escaping.escape(name), escaping.escape(text(value))))
                continue
            }
            let isFlat = value.elements.allSatisfy { $0.count == 0 }
            let members = Array(value.members) + value.elements.enumerated().map { (isFlat ? "" : String($0), $1) }
            pending += members.reversed().map { ("\(name)[\($0.key)]", $0.value) }
        }
        return pairs
    }

    private static func text(_ value: JSON) -> String { value.isNull ? "" : value.typedText }
}
