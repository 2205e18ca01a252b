/// Sensors, paged by the last id, and inspections, paged by offset.
enum UpkeepEndpoints {
    static var tag: Tag {
        Tag(name: "Upkeep", about: "The instruments and their care.", endpoints: [sensors, inspections])
    }

    private static var sensors: DemoEndpoint {
        let kinds = ["thermometer", "barometer", "anemometer", "hygrometer"]
        let count = Station.count * kinds.count
        let sensor = ObjectSchema(
            "Sensor",
            always: [
                SchemaField("id", .text(), example: "sen_0001"), SchemaField("kind", .choice(kinds)),
                SchemaField("station_id", .integer()),
                SchemaField("battery", .integer(0...100), "Per cent.", example: 86),
                SchemaField("calibrated", .text(format: "date")),
            ])
        let page = ObjectSchema(
            "SensorPage", always: [SchemaField("data", .list(.model(sensor))), SchemaField("has_more", .boolean)])
        return DemoEndpoint(
            method: "GET", path: "/sensors", id: "listSensors", summary: "List sensors",
            about: "920 sensors. The id of a page's last sensor asks for the next page.",
            parameters: [
                SchemaField("starting_after", .text(), "The id of the last sensor seen."), .pageSize("limit"),
            ],
            returns: .model(page), failures: [422]
        ) { call in
            let after = call["starting_after"].string ?? "sen_0"
            guard after.hasPrefix("sen_"), let start = Int(after.dropFirst(4)), (0...count).contains(start) else {
                throw DemoResponse.invalid([("starting_after", "There is no such sensor.")])
            }
            let window = PageSlice(of: 0..<count, from: start, size: call["limit"])
            let rows: [JSONValue] = window.rows.map { index in
                [
                    "id": "sen_\(padded(index + 1, to: 4))", "kind": .string(kinds[index % kinds.count]),
                    "station_id": .int(index / kinds.count + 1), "battery": .int(12 + noise(index, 1, below: 89)),
                    "calibrated": .string(date(day: noise(index, 2, below: 365))),
                ]
            }
            return .json(["data": .array(rows), "has_more": .bool(window.hasMore)])
        }
    }

    private static var inspections: DemoEndpoint {
        let faults = [
            "Rain gauge blocked", "Mast out of plumb", "Cable frayed", "Nest in the screen", "Panel iced over",
        ]
        let inspection = ObjectSchema(
            "Inspection",
            always: [
                SchemaField("id", .integer()), SchemaField("station", .text(), example: "Otter Bay"),
                SchemaField("date", .text(format: "date")), SchemaField("passed", .boolean),
                SchemaField("finding", .text(), nullable: true, example: "Cable frayed"),
            ])
        let page = ObjectSchema(
            "InspectionPage",
            always: [SchemaField("items", .list(.model(inspection)))]
                + ["offset", "limit", "total"].map { SchemaField($0, .integer()) })
        return DemoEndpoint(
            method: "GET", path: "/inspections", id: "listInspections", summary: "List inspections",
            about: "640 inspections, paged by offset.",
            parameters: [
                SchemaField("offset", .integer(0...1_000_000), "Rows to skip.", default: 0), .pageSize("limit"),
            ],
            returns: .model(page), failures: [422]
        ) { call in
            let window = PageSlice(of: 1...640, from: call["offset"].int ?? 0, size: call["limit"])
            let rows: [JSONValue] = window.rows.map { id in
                let passed = noise(id, 1, below: 4) > 0
                return [
                    "id": .int(id), "station": .string(Station.name(1 + noise(id, 2, below: Station.count))),
                    "date": .string(date(day: id * 364 / 640)), "passed": .bool(passed),
                    "finding": passed ? .null : .string(pick(faults, id, 3)),
                ]
            }
            return .json([
                "items": .array(rows), "offset": call["offset"], "limit": call["limit"], "total": .int(window.total),
            ])
        }
    }
}
