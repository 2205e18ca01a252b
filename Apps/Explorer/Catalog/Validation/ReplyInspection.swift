import LibrettoPlumbing

/// Holds replies to a catalog, and keeps all that a report or a mend needs to know of their faults.
struct ReplyInspection {
    /// A way in which replies differ before any schema is reached.
    struct ReplyFault {
        enum Kind {
            case status, mediaType, body
            /// No description could make it right.
            case unreadable
        }

        let kind: Kind
        let endpoint: Endpoint
        /// The key of the response that it was held to, or else its status.
        let status: String
        let path: String
        let message: String
        var replies: [SeenReply]

        var identity: [String] { [endpoint.id, status, message, replies[0].mediaType ?? ""] }
    }

    private let catalog: Catalog
    private let bodies: SchemaValidator = SchemaValidator()
    private let events: SchemaValidator = SchemaValidator(readsContent: true)
    private(set) var replyFaults: [ReplyFault] = []
    private var replyGaps: [String] = []

    init(_ catalog: Catalog) { self.catalog = catalog }

    var schemaFaults: [SchemaFault] { bodies.log.faults + events.log.faults }

    var check: ReplyCheck {
        let document = catalog.source?.root.document
        var check = ReplyCheck()
        for fault in replyFaults {
            let count = fault.replies[0].stream == nil ? fault.replies.count : 0
            check.add(
                .init(
                    path: fault.path, message: fault.message, place: fault.endpoint.signature, count: count,
                    identity: fault.identity))
        }
        for fault in schemaFaults {
            let place = fault.node.place(from: document)
            check.add(
                .init(
                    path: fault.example.query, message: fault.message, place: place, count: fault.values.count,
                    identity: [place, "\(fault.kind)"]))
        }
        for gap in replyGaps { check.add(gap: gap) }
        for (node, reason) in bodies.log.gaps + events.log.gaps {
            check.add(gap: "A value was not checked against \(node.place(from: document)): \(reason).")
        }
        return check
    }

    mutating func inspect(_ reply: SeenReply) {
        switch reply.subject {
        case .unknown(let reason): replyGaps.append("The reply was not checked: \(reason).")
        case .operation(let id):
            guard let endpoint = catalog.endpoints.first(where: { $0.id == id }) else {
                return replyGaps.append("The reply was not checked: its operation is no longer described.")
            }
            inspect(reply, of: endpoint)
        }
    }

    private mutating func inspect(_ reply: SeenReply, of endpoint: Endpoint) {
        let responses = endpoint.responses
        let names = [String(reply.status), "\(reply.status / 100)XX", "DEFAULT"]
        let described = names.lazy.compactMap { name in responses.first { $0.status.uppercased() == name } }.first
        let status = described?.status ?? names[0]
        func fault(_ kind: ReplyFault.Kind, _ path: String, _ message: String) -> ReplyFault {
            ReplyFault(kind: kind, endpoint: endpoint, status: status, path: path, message: message, replies: [reply])
        }
        let written = endpoint.details.value.operation?["responses"].resolved
        for node in [written, written?[status].resolved] {
            guard let text = node?.json["$ref"].string else { continue }
            return replyGaps.append("The reply was not checked: the $ref \(text) leads nowhere.")
        }
        guard let contents = described?.contents else {
            let wanted = responses.isEmpty ? "no reply" : responses.map(\.status).listed()
            return add(fault(.status, "status", "expected \(wanted), found \(reply.status)"))
        }
        if reply.isBodiless || (contents.isEmpty && reply.body.isEmpty && reply.stream == nil) { return }
        if contents.isEmpty { return add(fault(.body, "body", "is not described")) }
        if reply.body.isEmpty, reply.stream == nil, reply.mediaType == nil {
            return add(fault(.unreadable, "body", "is empty"))
        }
        let matches = Self.contents(ofType: reply.mediaType ?? "none", among: contents)
        guard !matches.isEmpty else {
            let wanted = contents.map(\.essence).unique { $0 }.listed()
            return add(fault(.mediaType, "Content-Type", "expected \(wanted), found \(reply.mediaType ?? "none")"))
        }
        if let problem = inspect(bodyOf: reply, against: matches) { add(fault(.unreadable, "body", problem)) }
    }

    private mutating func add(_ fault: ReplyFault) {
        guard let index = replyFaults.firstIndex(where: { $0.identity == fault.identity }) else {
            return replyFaults.append(fault)
        }
        replyFaults[index].replies += fault.replies
    }

    private static func contents(ofType type: String, among contents: [Endpoint.Content]) -> [Endpoint.Content] {
        let ranges = [type, type.cut(at: "/").head + "/*", "*/*"]
        let exact = ranges.lazy.map { range in contents.filter { $0.essence == range } }.first { !$0.isEmpty }
        // `application/*+json` is no range by the RFCs, but generators write it.
        return exact ?? contents.filter { $0.essence.containsBytes(of: "*+") && type.hasSuffix("json") }
    }

    /// Gives the reason if the body cannot be read.
    private mutating func inspect(bodyOf reply: SeenReply, against contents: [Endpoint.Content]) -> String? {
        let schema = contents[0].schema
        if let (format, records) = reply.stream {
            guard let rows = RowSchema(contents[0], format: format) else { return nil }
            let values = records.map(rows.value)
            hold(values.filter(\.exists), to: [rows.schema], by: format == .events ? events : bodies)
            let record = format == .events ? "an event" : "a line"
            return values.allSatisfy(\.exists) ? nil : "has \(record) that is not valid JSON"
        }
        if schema.isFile { return nil }
        if BodySyntax(mediaType: reply.mediaType ?? "") == .json {
            let values = reply.values
            guard values[0].exists else { return reply.body.isEmpty ? "is empty" : "is not valid JSON" }
            hold(values, to: contents.map(\.schema), by: bodies)
        } else if schema.kind == .string {
            hold([JSON(String(decoding: reply.body, as: UTF8.self))], to: contents.map(\.schema), by: bodies)
        } else if !reply.canBeHeld(to: schema) {
            replyGaps.append("The body was not checked: it is \(reply.mediaType ?? "of no type"), and not JSON.")
        }
        return nil
    }

    /// There are several schemas where media types differ only in their parameters. A value has to fit one.
    private func hold(_ values: [JSON], to schemas: [Schema], by validator: SchemaValidator) {
        catalog.rules.withLock { rules in
            let options = schemas.map { $0.roots.filter(\.json.exists).map(rules.rule) }
            for value in values where !Task.isCancelled {
                if options.dropFirst().contains(where: { $0.allSatisfy { validator.accepts(value, $0) } }) { continue }
                for rule in options[0] { validator.check(value, against: rule) }
            }
        }
    }
}

extension Endpoint.Content {
    /// Its media type or range, without parameters.
    fileprivate var essence: String { (mediaRange ?? mediaType).cut(at: ";").head.trimmed.lowercased() }
}
