/// Readings, alerts and summaries, each paged in another way.
enum WeatherEndpoints {
    static var tag: Tag {
        Tag(name: "Weather", about: "What the stations report.", endpoints: [listReadings, search, alerts, summaries])
    }

    private static let station: SchemaField = SchemaField(
        "station_id", .integer(), "Only readings from this station.", example: 7)

    private static var listReadings: DemoEndpoint {
        DemoEndpoint(
            method: "GET", path: "/readings", id: "listReadings", summary: "List readings",
            about: "5,000 readings, paged by the Link header.", parameters: [station, .page, .pageSize("per_page")],
            returns: .list(.model(Reading.model)), failures: [422]
        ) { call in
            let window = PageSlice(of: Reading.ids(matching: call), page: call["page"], size: call["per_page"])
            let page = call["page"].int ?? 1
            let last = max(1, window.pageCount(size: call["per_page"]))
            let targets: [(relation: String, page: Int)] = [
                ("next", page + 1), ("prev", page - 1), ("first", 1), ("last", last),
            ]
            let links = targets.filter { (1...last).contains($0.page) }.map { target in
                "<\(call.link("page", target.page))>; rel=\"\(target.relation)\""
            }
            return DemoResponse.json(.array(window.rows.map(Reading.row))).adding("Link", links.joined(separator: ", "))
                .adding("X-Total-Count", String(window.total))
        }
    }

    private static var search: DemoEndpoint {
        let query = ObjectSchema(
            "ReadingQuery",
            [
                station, SchemaField("sky", .choice(Reading.skies), "Only readings under this sky."), .cursor,
                .pageSize("limit"),
            ])
        let page = ObjectSchema(
            "ReadingPage",
            always: [
                SchemaField("results", .list(.model(Reading.model))), SchemaField("has_more", .boolean),
                SchemaField("next_cursor", .text(), nullable: true),
            ])
        return DemoEndpoint(
            method: "POST", path: "/readings/search", id: "searchReadings", summary: "Search readings",
            about: "Paged by a cursor that goes in the request's body.", body: .model(query), returns: .model(page),
            failures: [422]
        ) { call in
            let window = try PageSlice(of: Reading.ids(matching: call), cursor: call["cursor"], size: call["limit"])
            return .json([
                "results": .array(window.rows.map(Reading.row)), "has_more": .bool(window.hasMore),
                "next_cursor": window.nextCursor,
            ])
        }
    }

    private static var alerts: DemoEndpoint {
        let severities = ["advisory", "watch", "warning"]
        let hazards = ["Gale-force gusts", "Heavy rain", "Dense fog", "Ice on roads", "Thunderstorms", "Rising water"]
        let alert = ObjectSchema(
            "Alert",
            always: [
                SchemaField("id", .integer()), SchemaField("severity", .choice(severities)),
                SchemaField("headline", .text(), example: "Dense fog at Otter Bay"),
                SchemaField("station_id", .integer()),
                SchemaField("issued_at", .text(format: "date-time")),
            ])
        let page = ObjectSchema(
            "AlertPage",
            always: [SchemaField("alerts", .list(.model(alert))), SchemaField("next_cursor", .text(), nullable: true)])
        return DemoEndpoint(
            method: "GET", path: "/alerts", id: "listAlerts", summary: "List weather alerts",
            about: "1,200 alerts, paged by a cursor.",
            parameters: [
                SchemaField("severity", .choice(severities), "Only these alerts."), .cursor, .pageSize("limit"),
            ],
            returns: .model(page), failures: [422]
        ) { call in
            let wanted = call["severity"].string
            let ids = (1...1200).filter { wanted == nil || pick(severities, $0, 1) == wanted }
            let window = try PageSlice(of: ids, cursor: call["cursor"], size: call["limit"])
            let rows: [JSONValue] = window.rows.map { id in
                let station = 1 + noise(id, 2, below: Station.count)
                return [
                    "id": .int(id), "severity": .string(pick(severities, id, 1)),
                    "headline": "\(pick(hazards, id, 3)) at \(Station.name(station))", "station_id": .int(station),
                    "issued_at": .string(timestamp(minute: id * 431)),
                ]
            }
            return .json(["alerts": .array(rows), "next_cursor": window.nextCursor])
        }
    }

    private static var summaries: DemoEndpoint {
        let summary = ObjectSchema(
            "DailySummary",
            always: [SchemaField("id", .integer()), SchemaField("date", .text(format: "date"))]
                + ["low_c", "high_c", "rain_mm"].map { SchemaField($0, .number()) })
        let page = ObjectSchema(
            "SummaryPage",
            always: [SchemaField("items", .list(.model(summary)))]
                + ["page", "size", "pages", "total"].map { SchemaField($0, .integer()) })
        return DemoEndpoint(
            method: "GET", path: "/summaries", id: "listSummaries", summary: "List daily summaries",
            about: "365 days, paged by number.", parameters: [.page, .pageSize("size")], returns: .model(page),
            failures: [422]
        ) { call in
            let window = PageSlice(of: 0..<365, page: call["page"], size: call["size"])
            let rows: [JSONValue] = window.rows.map { day in
                [
                    "id": .int(day + 1), "date": .string(date(day: day)),
                    "low_c": .tenths(seasonalTemperature(day: day) - 20 - noise(day, 1, below: 50)),
                    "high_c": .tenths(seasonalTemperature(day: day) + 20 + noise(day, 2, below: 50)),
                    "rain_mm": .tenths(max(0, noise(day, 3, below: 300) - 140)),
                ]
            }
            return .json([
                "items": .array(rows), "page": call["page"], "size": call["size"],
                "pages": .int(window.pageCount(size: call["size"])), "total": .int(window.total),
            ])
        }
    }
}
