import LibrettoPlumbing

extension FieldValues {
    /// The headers that the values make, cookies included.
    var headers: HTTPHeaders {
        var headers = HTTPHeaders(
            styled(.header).map { HTTPHeaders.Field(name: $0.parameter.name, value: $0.joined(.verbatim)) })
        let cookies = styled(.cookie).flatMap { $0.pairs(.cookie) }.map { "\($0.name)=\($0.value)" }
        if !cookies.isEmpty {
            headers["Cookie"] = (headers.values(for: "Cookie") + cookies).joined(separator: "; ")
        }
        return headers
    }

    func url(path template: String, base: URL) throws -> URL {
        let (root, baseQuery) = base.absoluteString.cut(at: "#").head.cut(at: "?")
        let (path, fixedQuery) = filled(template).cut(at: "?")
        let query =
            [baseQuery, fixedQuery].compactMap { $0 } + styled(.querystring).map(\.wholeQuery)
            + styled(.query).flatMap(\.queryPieces)
        var text = root
        if !path.isEmpty {
            while text.hasSuffix("/") { text.removeLast() }
            text += (path.hasPrefix("/") ? "" : "/") + path
        }
        if case let pieces = query.filter({ !$0.isEmpty }), !pieces.isEmpty {
            text += "?" + pieces.joined(separator: "&")
        }
        guard base.isHTTP, let url = URL(string: text) else {
            throw DraftError(problems: [.init("The base URL must start with http:// or https:// and name a host.")])
        }
        return url
    }

    /// A value that is empty or only dots would take the request to another path.
    func pathProblems(in template: String) -> [DraftError.Problem] {
        var problems = entries.filter { $0.field.parameter.place == .path }.compactMap { field, value in
            let text = StyledValue(parameter: field.parameter, value: value).joined(.strict)
            return ["", ".", ".."].contains(text) ? DraftError.Problem(field, "cannot be empty, '.' or '..'") : nil
        }
        let fixed = Template(template.cut(at: "#").head).filled { _ in "" }
        if fixed.contains("{") || fixed.contains("}") {
            problems.append(.init("The description's path, \(template), has a brace with no partner."))
        }
        return problems
    }

    /// Some descriptions add `#something` to tell two operations on one path apart. It is not sent.
    private func filled(_ template: String) -> String {
        let values = styled(.path)
        return Template(template.cut(at: "#").head).filled(literal: PercentEncoding.literal.escape) { name in
            values.first { $0.parameter.name == name }?.joined(.strict)
        }
    }

    private func styled(_ place: Endpoint.Place) -> [StyledValue] {
        entries.filter { $0.field.parameter.place == place }.map {
            StyledValue(parameter: $0.field.parameter, value: $0.value)
        }
    }
}
