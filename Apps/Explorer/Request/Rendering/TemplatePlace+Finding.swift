import LibrettoPlumbing

// These read a template's `sample`, in which each variable is a span.
extension TemplatePlace {
    /// Each piece of a template that stands here, with the place that the text around it gives it.
    public func pieces(of template: Template) -> [(piece: Template.Piece, place: TemplatePlace)] {
        guard template.hasVariables else { return template.pieces.map { ($0, self) } }
        var places = places(in: template.sample)[...]
        return template.pieces.map { piece in
            guard piece.name != nil, let place = places.popFirst() else { return (piece, self) }
            if case .variable(_, isPercentEncoded: true) = piece { return (piece, .percentEncoded) }
            return (piece, place)
        }
    }

    /// The place of a whole body that has this text, in which each secret stands for a variable.
    public static func place(ofBody sample: SpannedText, mediaType: String) -> TemplatePlace {
        let type = mediaType.cut(at: ";").head.trimmed.lowercased()
        if sample.trimmed.wholeSecret != nil { return .verbatim }
        // That covers JSON Lines, under each of its names.
        if type.containsBytes(of: "json") || sample.json != nil { return .json }
        if BodySyntax(mediaType: type) == .form { return .formText }
        if type.hasPrefix("multipart/") { return .multipart }
        return type.hasSuffix("xml") || (type.isEmpty && sample.trimmed.text.hasPrefix("<")) ? .xml : .verbatim
    }

    private func places(in sample: SpannedText) -> [TemplatePlace] {
        switch self {
        case .server: return Self.places(inAddress: sample)
        case .json: return Self.places(inJSON: sample)
        case .xml: return Self.places(inXML: sample)
        case .multipart: return sample.pieces(between: "\r\n--").flatMap(Self.places(inPart:))
        case .cookies:
            let isValue = { (start: Int) in sample.data[..<start].last == UInt8(ascii: "=") }
            return sample.marks.map { isValue($0.range.lowerBound) ? .cookieValue : .verbatim }
        default: return sample.marks.map { _ in self }
        }
    }

    private static func places(inAddress sample: SpannedText) -> [TemplatePlace] {
        let (location, query) = sample.cut(at: "?")
        let (scheme, rest) = location.cut(at: "://")
        let (authority, path) = (rest ?? location).cut(at: "/")
        let (login, host) = authority.cut(at: "@")
        let writtenScheme = rest == nil ? nil : scheme
        // With no `@`, what would be the login is the host.
        let placeOfLogin: TemplatePlace = host == nil ? .host : .query
        let stretches: [(text: SpannedText?, place: TemplatePlace)] = [
            (writtenScheme, .host), (login, placeOfLogin), (host, .host), (path, .path), (query, .query),
        ]
        var places = stretches.flatMap { text, place in (text?.marks ?? []).map { _ in place } }
        if sample.marks.first?.range.lowerBound == 0, places.first == .host { places[0] = .server }
        return places
    }

    private static func places(inPart part: SpannedText) -> [TemplatePlace] {
        let (head, content) = part.cut(at: "\r\n\r\n")
        return head.marks.map { _ in .partHeader }
            + (content.map { place(ofBody: $0, mediaType: "").places(in: $0) } ?? [])
    }

    private static func places(inXML sample: SpannedText) -> [TemplatePlace] {
        sample.pieces(between: "]]>").flatMap { section in
            let (markup, data) = section.cut(at: "<![CDATA[")
            return markup.marks.map { _ in TemplatePlace.xml } + (data?.marks ?? []).map { _ in .cdata }
        }
    }

    private static func places(inJSON sample: SpannedText) -> [TemplatePlace] {
        var key = ""
        return JSONTokens(sample.text).flatMap { token -> [TemplatePlace] in
            if token.kind == .key { key = token.content }
            let variables = sample.marks(touching: token.bytes.indices)
            if variables.isEmpty { return [] }
            if token.kind == .string, key == "query", GraphQLPlaceFinder.isQuery(token.content) {
                var finder = GraphQLPlaceFinder()
                return sample[token.contentRange].spans.compactMap { span in
                    if span.secret == nil { finder.read(span.text.unescapedFromJSON) }
                    return span.secret == nil ? nil : finder.takePlace()
                }
            }
            return variables.map { _ in token.kind == .key || token.kind == .string ? .jsonString : .json }
        }
    }
}
