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
        let type = reply.mediaType ?? "*/*"
        let hasBody = !reply.isBodiless && (reply.stream != nil || !reply.body.isEmpty)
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
            let inherited = operation.json["produces"].exists ? [] : root.json["produces"].texts
            mend = Mend(operation).updating(["produces": JSON((inherited + [type]).map { JSON($0) })])
        } else if response.json["$ref"].exists {
            // Other operations share the response, so this one gets a copy, which the next round adds to.
            guard response.resolved.document == response.document else { return nil }
            mend = Mend(response).replacing(["$ref"], with: response.resolved.json)
        } else {
            mend = Mend(response).updating(body(of: fault.replies, type: type))
        }
        let remark =
            "status \(reply.status)" + (hasBody ? " with a body of \(reply.mediaType ?? "no stated type")" : "")
        return mend.noting(remark, count: fault.replies.count)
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
