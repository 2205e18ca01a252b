extension Tag {
    static var upkeep: Tag {
        Tag(name: "Upkeep", about: "The instruments and their care.", endpoints: [sensors, inspections])
    }

    private static var sensors: Endpoint {
        let kinds = ["thermometer", "barometer", "anemometer", "hygrometer"]
        let count = Station.count * kinds.count
        let sensor = Model(
            "Sensor",
            always: [
                Field("id", .text(), example: "sen_0001"), Field("kind", .choice(kinds)),
                Field("station_id", .integer()), Field("battery", .integer(0...100), "Per cent.", example: 86),
                Field("calibrated", .text(format: "date")),
            ])
        let page = Model("SensorPage", always: [Field("data", .list(.model(sensor))), Field("has_more", .boolean)])
        return Endpoint(
            method: "GET", path: "/sensors", id: "listSensors", summary: "List sensors",
            about: "920 sensors. The id of a page's last sensor asks for the next page.",
            parameters: [Field("starting_after", .text(), "The id of the last sensor seen."), .pageSize("limit")],
            returns: .model(page), failures: [422]
        ) { call in
            let after = call["starting_after"].string ?? "sen_0"
            guard after.hasPrefix("sen_"), let start = Int(after.dropFirst(4)), (0...count).contains(start) else {
                throw Reply.invalid([("starting_after", "There is no such sensor.")])
            }
            let window = Window(of: 0..<count, from: start, size: call["limit"])
            let rows: [Value] = window.rows.map { index in
                [
                    "id": "sen_\(padded(index + 1, to: 4))", "kind": .string(kinds[index % kinds.count]),
                    "station_id": .int(index / kinds.count + 1), "battery": .int(12 + noise(index, 1, below: 89)),
                    "calibrated": .string(date(day: noise(index, 2, below: 365))),
                ]
            }
            return .json(["data": .array(rows), "has_more": .bool(window.hasMore)])
        }
    }

    private static var inspections: Endpoint {
        let faults = [
            "Rain gauge blocked", "Mast out of plumb", "Cable frayed", "Nest in the screen", "Panel iced over",
        ]
        let inspection = Model(
            "Inspection",
            always: [
                Field("id", .integer()), Field("station", .text(), example: "Otter Bay"),
                Field("date", .text(format: "date")), Field("passed", .boolean),
                Field("finding", .text(), nullable: true, example: "Cable frayed"),
            ])
        let page = Model(
            "InspectionPage",
            always: [Field("items", .list(.model(inspection)))]
                + ["offset", "limit", "total"].map { Field($0, .integer()) })
        return Endpoint(
            method: "GET", path: "/inspections", id: "listInspections", summary: "List inspections",
            about: "640 inspections, paged by offset.",
            parameters: [Field("offset", .integer(0...1_000_000), "Rows to skip.", default: 0), .pageSize("limit")],
            returns: .model(page), failures: [422]
        ) { call in
            let window = Window(of: 1...640, from: call["offset"].int ?? 0, size: call["limit"])
            let rows: [Value] = window.rows.map { id in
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
