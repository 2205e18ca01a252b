import LibrettoPlumbing

/// Reads a call to a plain URL as a route.
struct CallReader {
    let models: Models
    private(set) var secrets: ExampleSecrets = ExampleSecrets()

    /// The credentials of `marked` go to `client`, and the rest become properties and constants.
    mutating func read(_ marked: RenderedRequest, into route: inout RouteCode, client: inout ClientCode) throws {
        var request = marked
        let names = request.headers.map(\.name) + request.queryItems.map { $0.cut(at: "=").head }
        guard !names.contains(where: \.hasSecrets) else {
            throw ApplicationError(
                "A secret names a header or a query item, which Swift would spell out. Copy it as curl.")
        }
        readHeaders(of: request, into: &route, client: &client)
        client.takeSecrets(from: &request, variables: &secrets.variables)
        for (key, values) in Self.grouped(request.queryItems) {
            let literals = values.map(\.text.literal).joined(separator: ", ")
            let property =
                values.count == 1
                ? route.addProperty(key, .string, in: .query, suffix: "Parameter", initial: literals)
                : route.addProperty(key, .array(.string), in: .query, suffix: "Parameter", initial: "[\(literals)]")
            route.query.entries.append((key, property))
        }
        let valueless = request.queryItems.filter { Self.value(of: $0) == nil && !$0.isEmpty }.joined(separator: "&")
        let path = request.location[URLParts(request.location.text).root.utf8.count...]
        route.path = pathLiteral(path + (valueless.isEmpty ? "" : "?" + valueless))
        try addBody(of: request, to: &route)
    }

    private mutating func readHeaders(
        of request: RenderedRequest, into route: inout RouteCode, client: inout ClientCode
    ) {
        for (key, headers) in request.headers.grouped(by: { $0.name.text.lowercased() }) {
            let name = headers[0].name.text
            let value = headers.map(\.value).joined(separator: key == "cookie" ? "; " : ", ")
            if key == "authorization", value.hasSecrets {
                let prefix = value.spans[0].secret == nil ? value.spans[0].text : ""
                client.add(
                    secrets.variables.variable(for: value[prefix.utf8.count...], named: "token"), authorization: prefix)
            } else if value.hasSecrets {
                client.add(secrets.variables.variable(for: value, named: name), key: name, in: .header)
            } else if key != "content-length" {
                route.headers.entries.append((name, value.text.literal))
            }
        }
    }

    /// `RoutePath` escapes what is put into it, unless that is a path itself.
    private mutating func pathLiteral(_ path: SpannedText) -> String {
        path.spans.map { span in
            guard let secret = span.secret else { return span.text.escapedForLiteral }
            let isOneValue = PercentEncoding.strict.escape(secret.value) == span.text
            let variable = secrets.variables.variable(for: secret, writtenAs: isOneValue ? secret.value : span.text)
            let lookup = "ProcessInfo.processInfo.environment[\(variable.literal)] ?? \"\""
            return isOneValue ? "\\(\(lookup))" : "\\(RoutePath(\(lookup)))"
        }.joined()
    }

    private mutating func addBody(of request: RenderedRequest, to route: inout RouteCode) throws {
        let raw = RouteCode.Setting.encoding("RawEncoding")
        switch request.body {
        case nil: break
        case .bytes(let content) where content.isText: addText(content, type: request.mediaType ?? "", to: &route)
        case .bytes: route.addBody(.upload, sample: nil, encoding: raw)
        case .file(let path): route.addBody(.upload, sample: path.hasSecrets ? nil : JSON(path.text), encoding: raw)
        case .parts(let parts) where !parts.contains(where: \.isFile):
            let sent = try request.networkRequest()
            let text = SpannedText(data: sent.body?.data ?? Data())
            let hasSecrets = parts.contains { ($0.name + $0.content).hasSecrets }
            route.headers.entries.append(("Content-Type", (sent.headers["Content-Type"] ?? "").literal))
            route.addBody(
                .data, sample: secrets.add(hasSecrets ? text.hiding(as: "body") : text, named: "body"), encoding: nil)
        case .parts, .stream:
            throw ApplicationError("This body is a stream, which code cannot repeat. Send it from a file.")
        }
    }

    private mutating func addText(_ content: SpannedText, type: String, to route: inout RouteCode) {
        let isLabelledForm = BodySyntax(mediaType: type) == .form
        let items = isLabelledForm ? content.pieces(between: "&") : []
        if let json = content.json, !content.secretLeaves.contains(where: { $0.token.kind == .key }) {
            for leaf in content.secretLeaves { _ = secrets.add(leaf.content, named: leaf.path.last ?? "") }
            let shape = SampleReader(models).shape(inferredFrom: [json], named: route.innerName("Body"), as: .request)
            route.addBody(
                shape, sample: json, encoding: isLabelledForm ? .encoding("JSONEncoding") : route.jsonEncoding)
        } else if isLabelledForm, items.allSatisfy({ Self.value(of: $0) != nil && !$0.cut(at: "=").head.hasSecrets }) {
            for (key, values) in Self.grouped(items) {
                let samples = values.map { secrets.add($0, named: key) }
                let shape: Shape = values.count == 1 ? .string : .array(.string)
                let property = route.addProperty(
                    key, shape, in: .body, suffix: "Field", sample: values.count == 1 ? samples[0] : JSON(samples))
                route.form.entries.append((key, property))
            }
            route.settings.append(.encoding("FormEncoding"))
        } else {
            route.addBody(.data, sample: secrets.add(content, named: "body"), encoding: nil)
        }
    }

    /// `nil` if the item has no `=`, or if its value is not text.
    private static func value(of item: SpannedText) -> SpannedText? {
        guard let value = item.cut(at: "=").tail, PercentEncoding.unescapeExactly(value.text) != nil else { return nil }
        return value.escaped(by: \.unescapedAsQuery)
    }

    private static func grouped(_ items: [SpannedText]) -> [(key: String, values: [SpannedText])] {
        let pairs = items.compactMap { item in
            value(of: item).map { (item.cut(at: "=").head.text.unescapedAsQuery, $0) }
        }
        return pairs.grouped(by: \.0).map { ($0, $1.map(\.1)) }
    }
}
