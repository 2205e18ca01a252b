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

extension RequestDraft {
    /// A draft from `NAME=VALUE` arguments.
    init(_ endpoint: Endpoint, arguments: [String], body: Data? = nil, headers: HTTPHeaders = [:]) {
        let values = arguments.map { (name: $0.cut(at: "=").head, text: $0.cut(at: "=").tail ?? "") }
        self.init(endpoint, values: values, body: body, headers: headers)
    }

    func request(baseURL: URL? = nil) throws -> NetworkRequest { try build(baseURL: baseURL).request }
}

extension Endpoint {
    func request(_ arguments: String..., body: String? = nil, headers: HTTPHeaders = [:]) throws -> NetworkRequest {
        try RequestDraft(self, arguments: arguments, body: body.map { Data($0.utf8) }, headers: headers)
            .request(baseURL: base)
    }

    /// The messages with which the draft is refused.
    func refusal(_ arguments: String..., body: String? = nil) throws -> [String] {
        let error = try #require(throws: DraftError.self) {
            try RequestDraft(self, arguments: arguments, body: body.map { Data($0.utf8) }).request(baseURL: base)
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
