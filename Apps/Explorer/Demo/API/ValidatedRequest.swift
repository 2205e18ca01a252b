import LibrettoPlumbing

/// A request whose values have been checked against its endpoint.
struct ValidatedRequest {
    let request: DemoRequest
    let origin: String
    /// The body's fields, as they were sent.
    private(set) var body: JSONValue = [:]
    private var values: JSONValue = [:]

    init(_ request: DemoRequest, to endpoint: DemoEndpoint, pathValues: [DemoRequest.Pair], origin: String) throws {
        self.request = request
        self.origin = origin
        var problems: [DemoRequest.Pair] = []
        for field in endpoint.parameters {
            let sent = (pathValues + request.query).first { $0.name == field.name }
            let value = sent.map { field.kind.value(of: $0.value) }
            problems += field.problems(with: value)
            values[field.name] = value ?? field.defaultValue
        }
        if case .model(let model) = endpoint.body, !endpoint.bodyTypes.contains("multipart/form-data") {
            body = try Self.body(of: request, as: model)
            problems += model.problems(with: body)
            for field in model.fields { values[field.name] = body[field.name] ?? field.defaultValue }
        }
        guard problems.isEmpty else { throw DemoResponse.invalid(problems) }
    }

    /// A parameter or a field of the body, or else its default.
    subscript(name: String) -> JSONValue { values[name] ?? .null }

    /// This request's address, with another value for one query parameter.
    func link(_ name: String, _ value: Int) -> String {
        let pairs = request.query.filter { $0.name != name } + [(name, String(value))]
        let escape = PercentEncoding.strict.escape
        let path = request.segments.map { "/" + escape($0) }.joined()
        let query = pairs.map { escape($0.name) + "=" + escape($0.value) }.joined(separator: "&")
        return origin + path + "?" + query
    }

    private static func body(of request: DemoRequest, as model: ObjectSchema) throws -> JSONValue {
        guard request.body.count <= 1 << 20 else { throw DemoResponse.failure(413, "The body is larger than 1 MB.") }
        if request.body.isEmpty { return [:] }
        // `curl -d` labels JSON as a form, so the first byte decides.
        let isForm = (request[header: "content-type"] ?? "").hasPrefix("application/x-www-form-urlencoded")
        if isForm, request.body.first(where: { $0 > UInt8(ascii: " ") }) != UInt8(ascii: "{") {
            return .object(
                DemoRequest.pairs(in: request.body[...]).map { name, text in
                    (name, model.fields.first { $0.name == name }?.kind.value(of: text) ?? .string(text))
                })
        }
        guard let value = try? JSONDecoder().decode(JSONValue.self, from: Data(request.body)), value.members != nil
        else {
            throw DemoResponse.failure(400, "The body must be a JSON object.")
        }
        return value
    }
}
