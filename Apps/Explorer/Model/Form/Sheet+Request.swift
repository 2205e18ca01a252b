import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

extension Sheet {
    /// Thrown when the form's fields now say what is wrong.
    struct HasProblems: Error {}

    /// The values that are set, with the variables in them read.
    func values(in environment: [String: String]) throws -> [(field: FormField, text: String)] {
        var values: [(field: FormField, text: String)] = []
        for index in form.fields.indices { (form.fields[index].problem, form.fields[index].flagged) = (nil, []) }
        markMasks()
        for (index, field) in form.fields.enumerated() where !field.editor.isEmpty {
            do {
                values.append(
                    (field, field.expandsVariables ? try Template(field.text).expanded(in: environment) : field.text))
            } catch {
                form.fields[index].complain("\(error)")
            }
        }
        guard form.fields.allSatisfy({ $0.problem == nil }) else { throw HasProblems() }
        return values
    }

    /// The request, without authentication. The form's own headers win over `common`.
    func request(from values: [(field: FormField, text: String)], baseURL: URL?, common: HTTPHeaders) throws
        -> NetworkRequest
    {
        func declaration(of field: FormField) -> Field? {
            declared.first { $0.parameter.place.rawValue == field.place && $0.parameter.name == field.name }
        }
        let added = values.filter { declaration(of: $0.field) == nil }
        var headers = common
        for (field, text) in values where field.place == "header" {
            headers[field.name] = declaration(of: field) == nil ? text : nil
        }
        let file = form[Self.fileKey].trimmed
        let body = file.isEmpty ? values.first(where: \.field.isWholeBody).map { Data($0.text.utf8) } : Data()
        var request: NetworkRequest
        if let endpoint {
            let named = values.compactMap { field, text in
                declaration(of: field).map {
                    (name: $0.key, text: $0.isFile && !text.hasPrefix("@") ? "@" + text : text)
                }
            }
            var draft = RequestDraft(endpoint, values: named, body: body, headers: headers)
            draft.usesPresets = false
            do { request = try draft.request(baseURL: baseURL) } catch let error as DraftError { throw mark(error) }
        } else {
            request = try typedRequest(headers: headers, body: body)
        }
        if !file.isEmpty { request.body = try check(Self.fileKey) { try .file(URL(filePath: file)) } }
        for (field, text) in added where field.place == "query" { request[query: field.name] = text }
        request.secretNames.formUnion(values.filter { $0.field.text != $0.text }.map(\.field.name))
        try request.validate()
        return request
    }

    /// What is in the URL field, with a scheme supplied if it has none.
    var typedURL: URL? {
        let text = form[Self.urlKey].trimmed
        guard !text.isEmpty else { return nil }
        let isLocal = ["localhost", "127.", "[::1]"].contains(where: text.hasPrefix)
        return URL(address: text.contains("://") ? text : (isLocal ? "http://" : "https://") + text)
    }

    private func typedRequest(headers: HTTPHeaders, body: Data?) throws -> NetworkRequest {
        var request = try check(Self.urlKey) {
            guard let url = typedURL else { throw Complaint("This is not a URL.") }
            try NetworkRequest(url: url).validate()
            return NetworkRequest(url: url, headers: headers, body: body.map(RequestBody.data))
        }
        request.method = HTTPMethod(rawValue: form[Self.methodKey].trimmed)
        try check(Self.methodKey) { try NetworkRequest(method: request.method, url: request.url).validate() }
        guard let body, headers["Content-Type"] == nil else { return request }
        let isJSON = body.first { $0 > 0x20 }.map("{[".utf8.contains) == true
        if isJSON { _ = try check("\(FormField.wholeBody):body") { try JSON(parsing: body) } }
        request.headers["Content-Type"] = isJSON ? "application/json" : "text/plain; charset=utf-8"
        return request
    }

    /// Blames a field for what `work` throws.
    private func check<Value>(_ key: String, _ work: () throws -> Value) throws -> Value {
        do { return try work() } catch {
            guard let index = form.fields.firstIndex(where: { $0.key == key }) else { throw error }
            form.fields[index].complain(Failure.words(for: error))
            throw HasProblems()
        }
    }

    /// Marks the fields at fault. A fault that belongs to none is left as an error.
    private func mark(_ error: DraftError) -> any Error {
        var isShown = true
        for problem in error.problems {
            let parameter = declared.first { $0.key == problem.field }?.parameter
            let own = form.fields.firstIndex { $0.place == parameter?.place.rawValue && $0.name == parameter?.name }
            let isInBody = parameter?.place == .body || problem.message.contains("body")
            if let index = own ?? form.fields.firstIndex(where: { $0.isWholeBody && isInBody }) {
                form.fields[index].complain(problem.message)
            } else {
                isShown = false
            }
        }
        return isShown ? HasProblems() : error
    }
}
