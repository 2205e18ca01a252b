import ExplorerCatalog
import Foundation
import LibrettoPlumbing
import Testing

let base = URL(string: "http://127.0.0.1:9/v1")!

func catalog(_ text: String, from address: String? = nil) throws -> Catalog {
    try Catalog(Data(text.utf8), from: address.flatMap(URL.init(string:)))
}

/// A description with one operation. `operation` and `rest` are YAML in flow style.
func endpoint(_ signature: String = "get /x", _ operation: String, rest: String = "") throws -> Endpoint {
    let words = signature.split(separator: " ")
    let version = rest.contains("swagger:") || rest.contains("openapi:") ? "" : "openapi: 3.1.0\n"
    let text = "\(version)info: {title: Shop}\npaths: {'\(words[1])': {\(words[0]): {\(operation)}}}\n\(rest)"
    return try #require(try catalog(text).endpoints.first)
}

/// A call as the command line makes it: each value is text, under the name of a field.
struct TypedCall {
    let endpoint: Endpoint
    var values: [(name: String, text: String)]
    var body: Data?
    var headers: HTTPHeaders
    var usesPresets = true
    var isForced = false
    var exchanges: [String: Exchanged] = [:]

    init(
        _ endpoint: Endpoint, values: [(name: String, text: String)] = [], body: Data? = nil, headers: HTTPHeaders = [:]
    ) {
        (self.endpoint, self.values, self.body, self.headers) = (endpoint, values, body, headers)
    }

    init(_ endpoint: Endpoint, arguments: [String], body: Data? = nil, headers: HTTPHeaders = [:]) {
        let values = arguments.map { (name: $0.cut(at: "=").head, text: $0.cut(at: "=").tail ?? "") }
        self.init(endpoint, values: values, body: body, headers: headers)
    }

    var content: Endpoint.Content? { endpoint.body(ofType: headers["Content-Type"]) }
    var fields: [Field] { endpoint.fields(with: content) }

    func build(baseURL: URL? = nil) throws -> PlannedCall {
        var spec = CallSpec(.operation(endpoint))
        spec.values = values.map { (.argument($0.name), Template.literal($0.text)) }
        spec.body = body.map { .bytes(.data($0), contentType: nil) }
        spec.usesPresets = usesPresets
        spec.isForced = isForced
        var context = CallContext(environment: [:])
        context.baseURL = baseURL
        context.exchanges = exchanges
        context.commonHeaders = headers.map {
            .init(name: Template(literal: $0.name), value: Template(literal: $0.value))
        }
        return try CallPlanner.plan(spec, in: context)
    }

    func request(baseURL: URL? = nil) throws -> NetworkRequest { try build(baseURL: baseURL).request }
}

extension PlannedCall {
    var warnings: [String] { omissions + notes }

    var multipartFields: [MultipartField] { rendered.parts }
}

extension MultipartField {
    var text: String { content.text }
}

extension Endpoint {
    func request(_ arguments: String..., body: String? = nil, headers: HTTPHeaders = [:]) throws -> NetworkRequest {
        try TypedCall(self, arguments: arguments, body: body.map { Data($0.utf8) }, headers: headers)
            .request(baseURL: base)
    }

    /// The messages with which the draft is refused.
    func refusal(_ arguments: String..., body: String? = nil) throws -> [String] {
        let error = try #require(throws: CallProblems.self) {
            try TypedCall(self, arguments: arguments, body: body.map { Data($0.utf8) }).request(baseURL: base)
        }
        return error.problems.map(\.message)
    }
}

extension NetworkRequest {
    /// The path and query below `base`.
    var target: String { String(url.absoluteString.dropFirst(base.absoluteString.count)) }
    var bodyText: String? { body?.data.map { String(decoding: $0, as: UTF8.self) } }
}

func failure(_ body: () throws -> some Any) throws -> CatalogError {
    try #require(throws: CatalogError.self) { _ = try body() }
}
