import LibrettoPlumbing

/// Describes a status, a media type or a body that an operation lacks.
struct ResponseMender {
    let shape: SeenShape
    /// The description's first file.
    let root: Node

    /// `nil` if no change to the description would help.
    func mend(for fault: ReplyInspection.ReplyFault) -> Mend? {
        guard fault.kind != .unreadable, let operation = fault.endpoint.details.value.operation else { return nil }
        let reply = fault.replies[0]
        let type = reply.mediaType ?? ""
        let hasBody = !reply.isBodiless && (reply.stream != nil || !reply.body.isEmpty)
        guard !hasBody || fault.replies.allSatisfy(Self.isDescribable) else { return nil }
        let responses = operation["responses"].resolved
        let response = responses[fault.status]
        let mend: Mend
        if fault.kind == .status {
            let body = hasBody ? Array(body(of: fault.replies, type: type).members) : []
            let added = JSON(members: [(fault.status, JSON(members: [("description", "Seen in a reply.")] + body))])
            mend =
                responses.json.kind == .object
                ? Mend(responses).updating(added) : Mend(operation).updating(["responses": added])
        } else if fault.kind == .mediaType, shape.dialect == .swagger {
            // Swagger has one schema for all of a response's types.
            let described = fault.endpoint.responses.first { $0.status == fault.status }
            guard described?.contents.first.map({ reply.canBeHeld(to: $0.schema) }) ?? true else { return nil }
            let inherited = operation.json["produces"].exists ? [] : root.json["produces"].texts
            mend = Mend(operation).updating(["produces": JSON((inherited + [type]).map { JSON($0) })])
        } else if response.json["$ref"].exists {
            // Other operations share the response, so this one gets a copy, which the next round adds to.
            guard response.resolved.document == response.document else { return nil }
            let shared = response.resolved.json
            mend = Mend(response).replacing(["$ref"], with: shared, copiedFrom: shared)
        } else {
            mend = Mend(response).updating(body(of: fault.replies, type: type))
        }
        let remark = "status \(reply.status)" + (hasBody ? " with a body of \(type)" : "")
        return mend.noting(remark, count: fault.replies.count)
    }

    /// Only a description that allows anything would fit a body of no stated type, or JSON that is broken.
    private static func isDescribable(_ reply: SeenReply) -> Bool {
        guard let type = reply.mediaType else { return false }
        let isJSON = reply.stream.map { $0.format != .events } ?? (BodySyntax(mediaType: type) == .json)
        return !isJSON || reply.values.allSatisfy(\.exists)
    }

    /// The members of a response that describe its body.
    private func body(of replies: [SeenReply], type: String) -> JSON {
        let values = replies.flatMap(\.values)
        let schema: JSON
        if replies[0].stream != nil || BodySyntax(mediaType: type) == .json, values.allSatisfy(\.exists) {
            schema = shape.schema(of: values)
        } else if type.hasPrefix("text/") {
            schema = ["type": "string"]
        } else {
            schema = shape.dialect == .swagger ? ["type": "file"] : ["type": "string", "format": "binary"]
        }
        return shape.dialect == .swagger ? ["schema": schema] : ["content": JSON(members: [(type, ["schema": schema])])]
    }
}
