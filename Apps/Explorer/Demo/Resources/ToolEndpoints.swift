/// A download, an upload, an echo and a slow reply.
enum ToolEndpoints {
    static var tag: Tag {
        let echo = ObjectSchema(
            "Echo",
            always: [
                SchemaField("method", .text()), SchemaField("target", .text()), SchemaField("query", .anything),
                SchemaField("headers", .anything), SchemaField("body", .text()),
            ])
        return Tag(
            name: "Tools", about: "Files, an echo and a slow reply.",
            endpoints: [
                download, upload,
                DemoEndpoint(
                    method: "GET", path: "/echo", id: "echoQuery", summary: "See a query as it arrived",
                    parameters: [
                        SchemaField("text", .text(), example: "sun & showers"), SchemaField("tags", .list(.text())),
                    ],
                    returns: .model(echo)
                ) { .echo($0.request) },
                DemoEndpoint(
                    method: "POST", path: "/echo", id: "echoBody", summary: "See a body as it arrived", body: .anything,
                    returns: .model(echo)
                ) { .echo($0.request) },
                DemoEndpoint(
                    method: "GET", path: "/slow", id: "waitAWhile", summary: "Wait for a slow reply",
                    about: "Long enough to cancel, or to run into a timeout.",
                    parameters: [SchemaField("seconds", .number(0...60), "How long the server waits.", default: 3)],
                    returns: .model(ObjectSchema("Wait", always: [SchemaField("waited_seconds", .number())])),
                    failures: [422]
                ) { call in
                    var reply = DemoResponse.json(["waited_seconds": call["seconds"]])
                    reply.delay = .seconds(call["seconds"].double ?? 0)
                    return reply
                },
            ])
    }

    private static var download: DemoEndpoint {
        DemoEndpoint(
            method: "GET", path: "/files/readings.csv", id: "downloadReadings", summary: "Download all readings",
            returns: .text(), replyType: "text/csv"
        ) { _ in
            let header = Reading.model.fields.map(\.name)
            let rows = Reading.ids.map { (Reading.row($0).members ?? []).map { $0.value.string ?? $0.value.text } }
            let text = ([header] + rows).map { $0.joined(separator: ",") + "\r\n" }.joined()
            return DemoResponse(body: Array(text.utf8)).adding("Content-Type", "text/csv; charset=utf-8")
                .adding("Content-Disposition", "attachment; filename=\"readings.csv\"")
        }
    }

    private static var upload: DemoEndpoint {
        let form = ObjectSchema(
            "Upload",
            [
                SchemaField("file", .text(format: "binary"), required: true),
                SchemaField("note", .text(), example: "Mast, from the east"),
            ])
        let receipt = ObjectSchema(
            "Receipt",
            always: [
                SchemaField("filename", .text(), nullable: true), SchemaField("content_type", .text(), nullable: true),
                SchemaField("size", .integer(), "In bytes."), SchemaField("note", .text(), nullable: true),
            ])
        return DemoEndpoint(
            method: "POST", path: "/files", id: "uploadFile", summary: "Upload a file",
            about: "The file is measured and then forgotten.", body: .model(form), bodyTypes: ["multipart/form-data"],
            status: 201, returns: .model(receipt), failures: [422]
        ) { call in
            let parts = try FormPart.parts(of: call.request)
            guard let file = parts.first(where: { $0.name == "file" }) else {
                throw DemoResponse.invalid([("file", "This is required.")])
            }
            let receipt: JSONValue = [
                "filename": file.filename.map(JSONValue.string) ?? .null,
                "content_type": file.type.map(JSONValue.string) ?? .null, "size": .int(file.content.count),
                "note": parts.first { $0.name == "note" }.map { .string($0.content.text) } ?? .null,
            ]
            return .json(receipt, status: 201)
        }
    }
}

extension DemoResponse {
    static func echo(_ request: DemoRequest) -> DemoResponse {
        func object(_ pairs: [DemoRequest.Pair]) -> JSONValue {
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
