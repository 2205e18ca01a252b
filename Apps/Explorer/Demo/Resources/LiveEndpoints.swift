/// Replies that keep coming: events, JSON Lines and a chat.
enum LiveEndpoints {
    private static let events: String = "text/event-stream"
    private static let lines: String = "application/x-ndjson"

    private static let rate: SchemaField = SchemaField(
        "per_second", .integer(1...100_000), "How fast they come.", default: 10)
    private static let count: SchemaField = SchemaField(
        "count", .integer(0...1_000_000_000), "How many to send; 0 for no end.", default: 30)

    static var tag: Tag {
        let about = "Server-sent events and JSON Lines. For a WebSocket, press o and type WEBSOCKET /live/socket."
        return Tag(name: "Live", about: about, endpoints: [readings, log, forecast])
    }

    private static var readings: DemoEndpoint {
        DemoEndpoint(
            method: "GET", path: "/live/readings", id: "watchReadings", summary: "Watch readings as events",
            about: "Goes on after a `Last-Event-ID`, and answers 204 if that was the last.", parameters: [count, rate],
            returns: .model(Reading.model), replyType: events, failures: [422]
        ) { call in
            let seen = max(call.request[header: "last-event-id"].flatMap { Int($0) } ?? 0, 0)
            let end = end(of: call)
            guard seen < end - 1 else { return DemoResponse(status: 204) }
            return feed(events, seen + 1..<end, for: call) { "id: \($0)\nevent: reading\ndata: \(reading($0))\n\n" }
        }
    }

    private static var log: DemoEndpoint {
        DemoEndpoint(
            method: "GET", path: "/live/log", id: "followLog", summary: "Follow readings as JSON Lines",
            parameters: [count, rate], returns: .model(Reading.model), replyType: lines, failures: [422]
        ) { call in
            feed(lines, 1..<end(of: call), for: call) { reading($0) + "\n" }
        }
    }

    private static var forecast: DemoEndpoint {
        let question = ObjectSchema(
            "ForecastQuestion", [SchemaField("place", .text(), required: true, example: "Gull Rock")])
        let word = ObjectSchema(
            "ForecastWord", always: [SchemaField("index", .integer()), SchemaField("text", .text())])
        return DemoEndpoint(
            method: "POST", path: "/live/forecast", id: "tellForecast", summary: "Hear a forecast word by word",
            about: "Answers as a chat API does, and ends with `[DONE]`.", parameters: [rate], body: .model(question),
            returns: .model(word), replyType: events, failures: [422]
        ) { call in
            let text =
                "At \(call["place"].string ?? "") the day starts with fog, which clears by noon. A west wind then "
                + "brings showers, and the night is cold and still."
            let words = text.split(separator: " ").map(String.init)
            return feed(events, 0..<words.count + 1, for: call) { index in
                guard index < words.count else { return "data: [DONE]\n\n" }
                let value: JSONValue = ["index": .int(index), "text": .string((index == 0 ? "" : " ") + words[index])]
                return "data: \(value.text)\n\n"
            }
        }
    }

    /// The number after the last one to send.
    private static func end(of call: ValidatedRequest) -> Int {
        let count = call["count"].int ?? 0
        return count == 0 ? .max : count + 1
    }

    /// The readings come round again when they run out.
    static func reading(_ number: Int) -> String { Reading.row((number - 1) % Reading.ids.count + 1).text }

    private static func feed(
        _ type: String, _ numbers: Range<Int>, for call: ValidatedRequest, piece: @escaping @Sendable (Int) -> String
    ) -> DemoResponse {
        var reply = DemoResponse(headers: [("Content-Type", type), ("Cache-Control", "no-store")])
        reply.feed = DemoFeed(numbers, perSecond: call["per_second"].int ?? 1, piece: piece)
        return reply
    }
}
