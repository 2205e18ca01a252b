import LibrettoPlumbing

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A request whose values have been checked against its endpoint.
struct Call {
    let request: Request
    let origin: String
    /// The body's fields, as they were sent.
    private(set) var body: Value = [:]
    private var values: Value = [:]

    init(_ request: Request, to endpoint: Endpoint, pathValues: [Request.Pair], origin: String) throws {
        (self.request, self.origin) = (request, origin)
        var problems: [Request.Pair] = []
        for field in endpoint.parameters {
            let sent = (pathValues + request.query).first { $0.name == field.name }
            let value = sent.map { field.kind.value(of: $0.value) }
            problems += field.problems(with: value)
            values[field.name] = value ?? field.fallback
        }
        if case .model(let model) = endpoint.body, !endpoint.bodyTypes.contains("multipart/form-data") {
            body = try Self.body(of: request, as: model)
            problems += model.problems(with: body)
            for field in model.fields { values[field.name] = body[field.name] ?? field.fallback }
        }
        guard problems.isEmpty else { throw Reply.invalid(problems) }
    }

    /// A parameter or a field of the body, or else its default.
    subscript(name: String) -> Value { values[name] ?? .null }

    /// This request's address, with another value for one query parameter.
    func link(_ name: String, _ value: Int) -> String {
        let pairs = request.query.filter { $0.name != name } + [(name, String(value))]
        return origin + request.segments.map { "/" + PercentEncoding.strict.escape($0) }.joined() + "?"
            + pairs.map { PercentEncoding.strict.escape($0.name) + "=" + PercentEncoding.strict.escape($0.value) }
            .joined(separator: "&")
    }

    private static func body(of request: Request, as model: Model) throws -> Value {
        guard request.body.count <= 1 << 20 else { throw Reply.failure(413, "The body is larger than 1 MB.") }
        if request.body.isEmpty { return [:] }
        // `curl -d` labels JSON as a form, so the first byte decides.
        let isForm = request[header: "content-type"]?.hasPrefix("application/x-www-form-urlencoded") == true
        if isForm, request.body.first(where: { $0 > 0x20 }) != UInt8(ascii: "{") {
            return .object(
                Request.pairs(in: request.body[...]).map { name, text in
                    (name, model.fields.first { $0.name == name }?.kind.value(of: text) ?? .string(text))
                })
        }
        guard let value = try? JSONDecoder().decode(Value.self, from: Data(request.body)), value.members != nil else {
            throw Reply.failure(400, "The body must be a JSON object.")
        }
        return value
    }
}
