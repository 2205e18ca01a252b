import LibrettoPlumbing

/// Reads the body of a request in a `.http` file.
struct HTTPFileBody {
    private typealias Line = HTTPFileText.Line
    private typealias Fault = HTTPFileText.Fault

    let request: HTTPFileText.Request
    /// The request's own `Content-Type` header.
    let statedType: String?
    let isGraphQL: Bool

    func read(into saved: inout SavedRequest) throws {
        var lines = request.body
        let type = saved.variables.showing(statedType ?? "")
        let kind = BodySyntax(mediaType: type)
        let isMultipart = type.lowercased().hasPrefix("multipart/")
        let isJSONLines = StreamFormat(mediaType: type.cut(at: ";").head.trimmed.lowercased()) == .jsonLines
        let address = saved.variables.filling(request.head.address)
        let holdsMessages = saved.plan.method == .webSocket || TypedAddress.isOfSocket(address)
        if saved.plan.isGraphQL {
            saved.plan.awaitedResults = try Self.waits(in: lines)
            lines.removeAll { SocketScript.isSeparator($0.text) }
        } else if holdsMessages {
            _ = try Self.waits(in: lines)
        }
        // In any other text, such a line may be content: a heading, or a comment of another language.
        let hasComments =
            holdsMessages || kind != .other || statedType == nil || type.cut(at: ";").head.trimmed.hasSuffix("xml")
        let expectsBody = !lines.isEmpty || ["POST", "PUT", "PATCH"].contains(request.head.method)
        if !hasComments, !isMultipart, expectsBody, lines.allSatisfy({ Self.file(in: $0) == nil }) {
            lines += request.bodyEnding
        }
        guard !lines.isEmpty else { return }
        if let start = lines.firstIndex(where: { $0.text.containsBytes(of: "{%") }),
            lines[start...].contains(where: { line in
                ["client.test", "client.assert", "client.global"].contains(where: line.text.containsBytes)
            })
        {
            throw Fault(
                line: lines[start].number, message: "This script would be sent as the body. Start its line with > {%.")
        }
        if isMultipart { return try readParts(type: type, into: &saved) }
        let isJSON = kind == .json || isGraphQL || (statedType == nil && lines[0].text.trimmed.hasPrefix("{"))
        if hasComments, !isJSON, kind != .form, let line = lines.first(where: { $0.comment != nil }) {
            saved.plan.notes.append(
                "Line \(line.number) is taken for a comment, and is not sent. To send it, use a body of < FILE.")
        }
        if hasComments { lines.removeAll { $0.comment != nil } }
        if hasComments, let next = lines.first(where: { HTTPFileHead.isRequestLine($0.text) }) {
            throw Fault(line: next.number, message: "This request stands in the body of another. Put ### between them.")
        }
        var text = lines.map(\.text).joined(separator: "\n")
        if let line = lines.first(where: { Self.file(in: $0) != nil }), let (path, isTemplate) = Self.file(in: line) {
            guard lines.count(where: { !$0.isBlank }) == 1 else {
                throw Fault(
                    line: line.number, message: "A file is the whole body, or a whole part of a multipart body.")
            }
            guard isTemplate || isGraphQL else {
                let implied = MultipartPart(name: "", data: Data(), filename: path).contentType
                saved.plan.body = .file(Template(saved: path))
                saved.plan.contentType = Template(saved: statedType ?? implied ?? "application/octet-stream")
                return
            }
            text = try Self.text(at: path, line: line.number, for: saved)
        } else if kind == .form {
            text = try HTTPFileForm.text(of: lines)
        } else if isJSONLines, saved.variables.filling(text).utf8.last != UInt8(ascii: "\n") {
            text += "\n"
        }
        if isGraphQL { text = Self.graphQL(text) }
        let looksLikeJSON = statedType == nil && (saved.sample(ofJSON: text)?.count ?? 0) > 0
        saved.plan.body = .text(Template(saved: text))
        saved.plan.contentType = Template(saved: statedType ?? (looksLikeJSON ? "application/json" : "text/plain"))
        if statedType == nil, !isGraphQL, !holdsMessages {
            saved.plan.notes.append(
                "The request has no Content-Type, so its body goes as \(saved.plan.contentType.text).")
        }
    }

    /// How many of the lines are `=== wait-for-server`.
    private static func waits(in lines: [Line]) throws -> Int {
        try lines.count { line in
            do { return try SocketScript.isSeparator(line.text) && SocketScript.waits(at: line.text) } catch {
                throw Fault(line: line.number, message: "\(error)")
            }
        }
    }

    /// `< path`, or `<@ path` for a file with variables in it.
    private static func file(in line: Line) -> (path: String, isTemplate: Bool)? {
        guard case (let mark, let path?) = line.text.trimmed.cut(at: " "), mark == "<" || mark.hasPrefix("<@"),
            !path.hasSuffix(">")
        else { return nil }
        return (path.trimmed.replacingScalars("\\", with: "/"), mark != "<")
    }

    static func text(at path: String, line: Int, for saved: SavedRequest) throws -> String {
        guard let file = saved.file(at: saved.variables.filling(path)) else {
            throw Fault(line: line, message: "'\(path)' is not a visible file in this file's folder or project.")
        }
        let data: Data
        do { data = try HTTPFileReader.read(file, named: "'\(path)'") } catch let error as CatalogError {
            let advice = error.kind == .limit ? " Send it as it is, with < \(path)." : ""
            throw Fault(line: line, message: error.description + advice)
        }
        guard let text = (try? DocumentText.utf8(data)).flatMap({ String(validUTF8: $0) }) else {
            throw Fault(line: line, message: "'\(path)' is not Unicode text. Send it as it is, with < \(path).")
        }
        do { try HTTPFileText.checkSize(of: text) } catch {
            throw Fault(line: line, message: "'\(path)': \(error.message) Send it as it is, with < \(path).")
        }
        return HTTPFileText.tidyingPlaceholders(in: text)
    }

    /// The query, and after an empty line its variables.
    private static func graphQL(_ text: String) -> String {
        let paragraphs = text.pieces(between: "\n\n")
        let last = paragraphs[paragraphs.count - 1].trimmed
        let name = operationName(in: text).map { ",\"operationName\":\(JSON($0).text())" } ?? ""
        guard paragraphs.count > 1, last.hasPrefix("{"), last.dropFirst().trimmed.first.map("\"}".contains) ?? false
        else {
            return "{\"query\":\(JSON(text).text())\(name)}"
        }
        let query = JSON(paragraphs.dropLast().joined(separator: "\n\n")).text()
        return "{\"query\":\(query)\(name),\"variables\":\(last)}"
    }

    /// The name of the query that a document starts with. Of several mutations, none is chosen for the user.
    private static func operationName(in text: String) -> String? {
        let words = text.split(maxSplits: 1, whereSeparator: \.isWhitespace)
        guard words.count == 2, words[0] == "query" else { return nil }
        let rest = words[1].drop(while: \.isWhitespace)
        let name = rest.prefix { $0.utf8.allSatisfy(Template.isNameByte) }
        return name.isEmpty || rest[name.endIndex...].hasPrefix("{{") ? nil : String(name)
    }

    /// A body with no file in it goes as it is written, with the line ends that multipart needs.
    private func readParts(type: String, into saved: inout SavedRequest) throws {
        guard let fileLine = request.body.first(where: { Self.file(in: $0) != nil }) else {
            saved.plan.body = .text(Template(saved: request.body.map { $0.text + "\r\n" }.joined()))
            saved.plan.contentType = Template(saved: statedType ?? type)
            return
        }
        guard BodySyntax(mediaType: type) == .multipart, let boundary = type.parameter(named: "boundary")
        else { throw Fault(line: fileLine.number, message: "A part from a file needs multipart/form-data; boundary=…") }
        let parts = request.body.split { ["--" + boundary, "--" + boundary + "--"].contains($0.text.trimmed) }
        saved.plan.body = .fields(
            try parts.filter { $0.contains { !$0.isBlank && $0.comment == nil } }.map {
                try Self.entry($0, for: saved)
            })
        saved.plan.contentType = Template(saved: "multipart/form-data")
    }

    private static func entry(_ part: ArraySlice<Line>, for saved: SavedRequest) throws -> RequestPlan.Entry {
        let start = part.first?.number ?? 0
        let head = part.prefix { !$0.isBlank }
        var headers = HTTPHeaders()
        for line in head where line.comment == nil {
            let (name, value) = line.text.cut(at: ":")
            headers.add(name: name.trimmed, value: value?.trimmed ?? "")
        }
        let disposition = headers["Content-Disposition"] ?? ""
        guard let name = disposition.parameter(named: "name"),
            headers.allSatisfy({ ["content-disposition", "content-type"].contains($0.name.lowercased()) })
        else {
            throw Fault(line: start, message: "A part has Content-Disposition with a name, and at most Content-Type.")
        }
        var entry = RequestPlan.Entry(saved: name)
        entry.contentType = headers["Content-Type"]
        entry.filename = disposition.parameter(named: "filename").map { Template(saved: $0) }
        let content = part.dropFirst(head.count + 1)
        let written = content.filter { !$0.isBlank && $0.comment == nil }
        if written.count == 1, let (path, isTemplate) = file(in: written[0]) {
            entry.value = isTemplate ? Template(saved: try text(at: path, line: start, for: saved)) : nil
            entry.files = isTemplate ? nil : [Template(saved: path)]
        } else if let line = written.first(where: { file(in: $0) != nil }) {
            throw Fault(line: line.number, message: "A file has to be the whole part.")
        } else {
            entry.value = Template(saved: content.map(\.text).joined(separator: "\r\n"))
        }
        guard entry.filename == nil || entry.files != nil else {
            throw Fault(line: start, message: "Beside a part from a file, a part with a filename has to be < PATH too.")
        }
        return entry
    }
}
