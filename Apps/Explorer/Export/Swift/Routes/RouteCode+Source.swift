import Libretto

extension RouteCode {
    func declaration(models: Models) -> [String] {
        let standard: [HTTPMethod] = [.get, .head, .post, .put, .patch, .delete, .options, .trace, .connect]
        let kind = !parts.isEmpty ? "Multipart" : standard.contains(method) ? method.rawValue.typeName : ""
        var wiring: [String] = []
        if kind.isEmpty || (!parts.isEmpty && method != .post) {
            wiring.append("let method: HTTPMethod = \(method.rawValue.literal)")
        }
        wiring.append("var path: RoutePath { \"\(path)\" }")
        wiring += Self.declaration(of: query, as: "queryParameters", values: "Any?")
        wiring += Self.declaration(of: form, as: "parameters", values: "Any?") + settings
        var headers = headers
        if !cookies.isEmpty {
            let list = [String].list("let cookies: [String?] = [", cookies.map { [$0] }, "]")
            let line =
                "return cookies.allSatisfy { $0 == nil } ? nil : cookies.compactMap { $0 }.joined(separator: \"; \")"
            wiring += .block("private var cookieHeader: String?", [list + [line]])
            headers.entries.append(("Cookie", "cookieHeader"))
        }
        wiring += Self.declaration(of: headers, as: "headers", values: "String?")
        if !parts.isEmpty {
            wiring += .block(
                "var parts: [MultipartPart]", [["var parts: [MultipartPart] = []"] + parts + ["return parts"]])
        }
        let groups = [
            output.map { ["typealias Output = " + models.spelling(of: $0)] } ?? [],
            properties.flatMap { models.declaration(of: $0) }, wiring, paging?.declaration(models: models) ?? [],
        ]
        return docs + .block("struct \(name): \(kind)Route", groups)
    }

    /// A function that makes the call and prints what comes back.
    func example(writer: inout ExampleWriter) -> [String] {
        var lines = writer.call(name, properties).wrapped("let route = ")
        if paging != nil {
            lines += .block("for try await item in client.items(route.paginated)", [["print(item)"]])
        } else if output == .data {
            lines.append("print(String(decoding: try await client.send(route), as: UTF8.self))")
        } else if let output {
            lines.append("print(try await client.send(route)\(output.isOptional ? " as Any" : ""))")
        } else {
            lines.append("try await client.send(route)")
        }
        return .block("extension \(name)", [.block("static func example(client: NetworkClient) async throws", [lines])])
    }

    private static func declaration(of table: Table, as name: String, values: String) -> [String] {
        guard !table.isEmpty else { return [] }
        let (type, entries) = ("[String: \(values)]", [String].dictionary(table.entries.map { ($0, [$1]) }))
        guard !table.spread.isEmpty else { return .computed("var \(name): \(type)", entries) }
        let additions = table.spread.map { "for member in \($0) { allValues[member.key] = member.value }" }
        return .block(
            "var \(name): \(type)", [entries.wrapped("var allValues: \(type) = ") + additions + ["return allValues"]])
    }
}
