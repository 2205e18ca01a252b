extension Tag {
    static var tools: Tag {
        let echo = Model(
            "Echo",
            always: [
                Field("method", .text()), Field("target", .text()), Field("query", .anything),
                Field("headers", .anything), Field("body", .text()),
            ])
        return Tag(
            name: "Tools", about: "Files, an echo and a slow reply.",
            endpoints: [
                download, upload,
                Endpoint(
                    method: "GET", path: "/echo", id: "echoQuery", summary: "See a query as it arrived",
                    parameters: [Field("text", .text(), example: "sun & showers"), Field("tags", .list(.text()))],
                    returns: .model(echo)
                ) { .echo($0.request) },
                Endpoint(
                    method: "POST", path: "/echo", id: "echoBody", summary: "See a body as it arrived", body: .anything,
                    returns: .model(echo)
                ) { .echo($0.request) },
                Endpoint(
                    method: "GET", path: "/slow", id: "waitAWhile", summary: "Wait for a slow reply",
                    about: "Long enough to cancel, or to run into a timeout.",
                    parameters: [Field("seconds", .number(0...60), "How long the server waits.", default: 3)],
                    returns: .model(Model("Wait", always: [Field("waited_seconds", .number())])), failures: [422]
                ) { call in
                    var reply = Reply.json(["waited_seconds": call["seconds"]])
                    reply.delay = .seconds(call["seconds"].double ?? 0)
                    return reply
                },
            ])
    }

    private static var download: Endpoint {
        Endpoint(
            method: "GET", path: "/files/readings.csv", id: "downloadReadings", summary: "Download all readings",
            returns: .text(), replyType: "text/csv"
        ) { _ in
            let header = Reading.model.fields.map(\.name)
            let rows = Reading.ids.map { (Reading.row($0).members ?? []).map { $0.value.string ?? $0.value.text } }
            let text = ([header] + rows).map { $0.joined(separator: ",") + "\r\n" }.joined()
            return Reply(body: Array(text.utf8)).adding("Content-Type", "text/csv; charset=utf-8")
                .adding("Content-Disposition", "attachment; filename=\"readings.csv\"")
        }
    }

    private static var upload: Endpoint {
        let form = Model(
            "Upload",
            [
                Field("file", .text(format: "binary"), required: true),
                Field("note", .text(), example: "Mast, from the east"),
            ])
        let receipt = Model(
            "Receipt",
            always: [
                Field("filename", .text(), nullable: true), Field("content_type", .text(), nullable: true),
                Field("size", .integer(), "In bytes."), Field("note", .text(), nullable: true),
            ])
        return Endpoint(
            method: "POST", path: "/files", id: "uploadFile", summary: "Upload a file",
            about: "The file is measured and then forgotten.", body: .model(form), bodyTypes: ["multipart/form-data"],
            status: 201, returns: .model(receipt), failures: [422]
        ) { call in
            let parts = try FormPart.parts(of: call.request)
            guard let file = parts.first(where: { $0.name == "file" }) else {
                throw Reply.invalid([("file", "This is required.")])
            }
            let receipt: Value = [
                "filename": file.filename.map(Value.string) ?? .null,
                "content_type": file.type.map(Value.string) ?? .null, "size": .int(file.content.count),
                "note": parts.first { $0.name == "note" }.map { .string($0.content.text) } ?? .null,
            ]
            return .json(receipt, status: 201)
        }
    }
}

extension Reply {
    static func echo(_ request: Request) -> Reply {
        func object(_ pairs: [Request.Pair]) -> Value {
            let groups = Dictionary(grouping: pairs, by: \.name).sorted { $0.key < $1.key }
            return .object(
                groups.map { name, group in
                    (name, group.count == 1 ? .string(group[0].value) : .array(group.map { .string($0.value) }))
                })
        }
        return json([
            "method": .string(request.method), "target": .string(request.target), "query": object(request.query),
            "headers": object(request.headers), "body": .string(request.body[...].text),
        ])
    }
}
