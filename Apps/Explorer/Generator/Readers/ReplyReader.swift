import LibrettoPlumbing

/// Reads what an operation sends back.
struct ReplyReader {
    let schemas: SchemaReader
    let endpoint: Endpoint

    /// Gives the route its output and its failures.
    func read(into route: inout RouteCode) {
        route.failures = failures(of: route)
        guard endpoint.method != .head else { return }
        if needsCases {
            route.successes = successCases(of: route)
            route.output = .custom("Success")
        } else {
            route.output = plainOutput(of: route)
            route.replyAliases = aliases(of: route)
            schemas.models.innerNames[.route(route.name)] = Set(route.replyAliases)
        }
    }

    /// The description's example of a success, as its body.
    static func sample(of endpoint: Endpoint) -> String? {
        guard endpoint.method != .head, let content = endpoint.success?.preferredContent else { return nil }
        let schema = content.schema
        guard let example = content.example ?? schema.example ?? schema.items?.example.map({ JSON([$0]) }) else {
            return nil
        }
        guard content.holdsJSON else { return example.string }
        // Descriptions often quote a JSON example as a string.
        let quoted = schema.kind == .string ? nil : example.string.flatMap { try? JSON(parsing: $0) }
        return (quoted ?? example).text()
    }

    private var successes: [Endpoint.Response] { endpoint.responses.filter { $0.status.hasPrefix("2") } }

    /// Each response that has a usable status, once.
    private var described: [(status: ReplyStatus, response: Endpoint.Response)] {
        let all = endpoint.responses.compactMap { response in
            ReplyStatus(response.status).map { (status: $0, response: response) }
        }
        return all.unique(by: \.status)
    }

    /// Whether one type could not say which success it was. 202 means that the work is not done, whatever its body.
    private var needsCases: Bool {
        let successes = described.filter(\.status.isSuccess).map(\.response)
        let bodies = successes.filter { !$0.hasEmptyStatus }.compactMap(\.preferredContent)
        if Set(bodies.map(\.identity)).count > 1 { return true }
        if successes.count > 1, successes.contains(where: { $0.status == "202" }) { return true }
        return successes.contains { !otherContents(of: $0).isEmpty }
    }

    /// `nil` for `Void`.
    private func plainOutput(of route: RouteCode) -> Shape? {
        guard successes.isEmpty || !successes.allSatisfy(\.hasEmptyStatus) else { return nil }
        let candidates = [endpoint.success].compactMap(\.self) + successes
        guard let response = candidates.first(where: { !$0.contents.isEmpty }) else { return .data }
        let shape = usualShape(of: response, in: route)
        return successes.contains { $0.contents.isEmpty } && shape != .data ? shape.orNil : shape
    }

    /// Successes with one body share the type of the first. Each of the others has the name that it would have alone.
    private func aliases(of route: RouteCode) -> [String] {
        guard let type = route.output.flatMap({ schemas.models.name(of: $0.innermost) }), type.owner != .module else {
            return []
        }
        let names = described.filter { $0.status.isSuccess && !$0.response.contents.isEmpty }.map(\.status.typeName)
        guard let own = names.first(where: type.text.hasPrefix) else { return [] }
        return names.filter { $0 != own }.map { $0 + type.text.dropFirst(own.count) }
    }

    private func successCases(of route: RouteCode) -> [ReplyCase] {
        var names = Scope.members()
        return described.filter(\.status.isSuccess).flatMap { status, response in
            let shape = response.hasEmptyStatus ? nil : usualShape(of: response, in: route)
            let usual = ReplyCase(status: status, name: names.claim(status.name), docs: response.docs, shape: shape)
            let others = otherContents(of: response).map { content in
                let suffix = "As" + content.noun
                return ReplyCase(
                    status: status, name: names.claim(status.name + suffix), docs: "The reply as \(content.bareType).",
                    shape: self.shape(of: content, named: route.innerName(status.typeName), suffix: suffix),
                    mediaType: content.bareType)
            }
            return [usual] + others
        }
    }

    private func failures(of route: RouteCode) -> [ReplyCase] {
        let failures = described.filter { !$0.status.isSuccess && $0.response.status != endpoint.success?.status }
        return failures.map { status, response in
            var shape: Shape?
            if endpoint.method != .head, !response.contents.isEmpty { shape = usualShape(of: response, in: route) }
            if let shape { schemas.models.errors.insert(shape.unwrapped) }
            return ReplyCase(status: status, name: status.name, docs: response.docs, shape: shape)
        }
    }

    /// The type of a response's JSON, or else one that can hold each of its bodies.
    private func usualShape(of response: Endpoint.Response, in route: RouteCode) -> Shape {
        guard let content = response.contents.first(where: \.holdsJSON) else {
            let isText = !response.contents.isEmpty && response.contents.allSatisfy(\.isText)
            return isText ? .string : .data
        }
        return shape(of: content, named: route.innerName(ReplyStatus(response.status)?.typeName ?? "Reply"))
    }

    private func shape(of content: Endpoint.Content, named name: TypeName, suffix: String = "") -> Shape {
        guard content.holdsJSON else { return content.isText ? .string : .data }
        let shape = schemas.shape(of: content.schema, as: .reply, named: name, suffix: suffix)
        if shape == .json, content.schema.alternatives.isEmpty, let example = content.example, example.count > 0 {
            return SampleReader(schemas.models).shape(
                inferredFrom: [example], named: name.appending(suffix), as: .example)
        }
        guard shape.unwrapped == .string else { return shape }
        // As an output, `String` would be the body's text, quotes and all.
        if content.schema.isFile { return .data }
        return shape.isOptional ? .optional(.quotedString) : .quotedString
    }

    /// The bodies beside a response's JSON that are another thing, and not the same value in another syntax.
    private func otherContents(of response: Endpoint.Response) -> [Endpoint.Content] {
        guard let usual = response.contents.first(where: \.holdsJSON), !response.hasEmptyStatus else { return [] }
        let others = response.contents.filter { content in
            guard content.bareType != usual.bareType, content.bareType != "*/*", content.streamFormat == nil else {
                return false
            }
            if content.holdsJSON { return content.schema.identity != usual.schema.identity }
            let isAskedFor = endpoint.parameters.contains { $0.value(askingFor: content.bareType) != nil }
            return content.bareType == "text/csv" || isAskedFor || content.schema.identity != usual.schema.identity
        }
        return others.unique(by: \.bareType)
    }
}

extension Schema {
    fileprivate var identity: String { name == nil ? wording : id ?? "" }
}

extension Endpoint.Response {
    fileprivate var preferredContent: Endpoint.Content? { contents.first(where: \.holdsJSON) ?? contents.first }
    fileprivate var hasEmptyStatus: Bool { status == "204" || status == "205" }
}

extension Endpoint.Parameter {
    /// The one of its listed values that names a media type, as the `csv` of `format=csv` does.
    func value(askingFor mediaType: String) -> String? {
        let subtype = mediaType.cut(at: "/").tail?.words ?? []
        return schema.choices.compactMap(\.string).first { $0.lowercased() == subtype.last || $0 == mediaType }
    }
}

extension Endpoint.Content {
    /// Generators write `*/*` for a JSON reply whose type they were not told.
    var holdsJSON: Bool { kind == .json || (mediaType == "*/*" && [.object, .array].contains(schema.kind)) }

    /// Its media type in lower case, without parameters.
    var bareType: String { HTTPHeaders(["Content-Type": mediaType]).mediaType ?? mediaType }

    /// A word for its format. Other names for one format, such as `text/json`, get the same word.
    var noun: String {
        if kind == .form { return "Form" }
        if kind == .multipart { return "Multipart" }
        let subtype = bareType.cut(at: "/").tail ?? bareType
        return ["plain": "Text", "octet-stream": "Bytes", "xml": "XML", "csv": "CSV", "pdf": "PDF"][subtype]
            ?? subtype.typeName
    }

    fileprivate var isText: Bool { mediaType.hasPrefix("text/") }

    /// Equal for two bodies that have the same type in Swift.
    fileprivate var identity: String {
        if holdsJSON { return "json " + schema.identity }
        return isText ? "text" : "bytes"
    }
}
