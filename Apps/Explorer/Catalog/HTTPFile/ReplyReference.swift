import LibrettoPlumbing

/// A variable that stands for a part of another request or of its reply, as `{{login.response.body.$.token}}` does.
public struct ReplyReference: Sendable {
    private enum Part {
        case header(String)
        case body
        case member(JSONPath)
    }

    /// What stands between the braces.
    public let variable: String
    /// The `# @name` of the other request.
    public let request: String
    private let isOfReply: Bool
    private let part: Part

    /// `nil` for any other variable.
    public init?(_ variable: String) {
        let words = variable.pieces(between: ".")
        guard Self.isMeant(by: variable) else { return nil }
        self.variable = variable
        request = words[0]
        isOfReply = words[1] == "response"
        let rest = words.dropFirst(3).joined(separator: ".")
        if words[2] == "headers", !rest.isEmpty {
            part = .header(rest)
        } else if words[2] == "body", rest == "*" || rest.isEmpty {
            part = .body
        } else if words[2] == "body", !rest.hasPrefix("/"),
            let path = try? JSONPath(query: rest.hasPrefix("$") ? rest : "$." + rest)
        {
            part = .member(path)
        } else {
            return nil
        }
    }

    /// Whether the name starts as a reference does, whatever follows.
    static func isMeant(by variable: String) -> Bool {
        let words = variable.pieces(between: ".")
        return words.count > 2 && ["response", "request"].contains(words[1])
            && (words[2].hasPrefix("body") || words[2].hasPrefix("header"))
    }

    /// What is wrong with a reference in a line, where its path is the cause.
    static func pathProblem(in line: String) -> String? {
        let parts = line.pieces(between: "{{")
        for (index, part) in parts.enumerated().dropFirst() where isMeant(by: part.trimmed) {
            guard case (let inside, _?) = part.cut(at: "}}") else {
                if index == parts.count - 1 { return nil }
                return "{{\(part)…: A variable cannot stand inside the path of a chained value."
            }
            guard let query = inside.trimmed.cut(at: ".body.$").1 else { continue }
            do { _ = try JSONPath(query: "$" + query) } catch { return "{{\(inside)}} cannot be read. \(error)" }
        }
        return nil
    }

    /// Whether it is a header that holds an address, whose slashes and escapes are to stay.
    public var isAddress: Bool {
        guard case .header(let name) = part else { return false }
        return name.lowercased().hasSuffix("location")
    }

    /// Why `value` gives none, to follow the request's name.
    func lack(in exchange: Exchanged) -> String {
        var count = 0
        if case .member(let path) = part { count = (isOfReply ? exchange.reply : exchange.sent).values(at: path).count }
        return count > 1
            ? "gave \(count) values for {{\(variable)}}. Narrow the path to one." : "gave no value for {{\(variable)}}."
    }

    /// A string without its quotes, and anything else as JSON. `nil` if it is not there, is `null`, or is one of
    /// several that differ.
    ///
    /// Nothing tells a token from an id, so it is a secret.
    public func value(in exchange: Exchanged) -> TemplateVariables.Value? {
        let message = isOfReply ? exchange.reply : exchange.sent
        let text: String?
        var kind: TemplateVariables.ReplyKind = .json
        switch part {
        case .header(let name):
            text = message.headers[name]
            kind = isAddress ? .address : .text
        case .body: text = message.text
        case .member(let path):
            let matches = message.values(at: path)
            // Taking the first of several could send a write to the wrong record.
            let member = Set(matches).count == 1 ? matches[0] : .missing
            text = member.present?.typedText
            if member.kind == .string { kind = .text }
        }
        return text.map { .init(Template(literal: $0), source: .reply(kind, from: exchange.url), isSecret: true) }
    }
}

/// A request and its reply, whose bodies are parsed once, when they are first asked for.
public struct Exchanged: Sendable {
    struct Message: Sendable {
        let headers: HTTPHeaders
        let body: Data
        private let parsed: Deferred<JSON>

        init(headers: HTTPHeaders, body: Data) {
            self.headers = headers
            self.body = body
            parsed = Deferred { (try? JSON(parsing: DocumentText.utf8(body))) ?? .missing }
        }

        /// Missing if the body is not JSON.
        var json: JSON { parsed.value }
        var text: String? { String(validUTF8: body) }

        var isGraphQLQuery: Bool {
            headers.mediaType == "application/graphql" || GraphQLPlaceFinder.isQuery(json["query"].string ?? "")
        }

        /// As in JavaScript, an array has a `length`.
        func values(at path: JSONPath) -> [JSON] {
            guard path.steps.last == .key("length") else { return json.values(at: path) }
            return json.values(at: JSONPath(steps: path.steps.dropLast())).compactMap {
                $0.kind == .array ? JSON($0.count) : $0.value(forKey: "length")
            }
        }
    }

    /// The reply's status.
    public let status: Int
    /// Where the reply came from.
    public let url: URL
    let sent: Message
    let reply: Message

    /// `request` is without the credentials that were added to it, which a file may not read.
    public init(_ request: NetworkRequest, _ response: NetworkResponse) {
        status = response.status
        url = response.url ?? request.url
        sent = Message(headers: request.headers, body: request.body?.data ?? Data())
        reply = Message(headers: response.headers, body: response.body)
    }
}
