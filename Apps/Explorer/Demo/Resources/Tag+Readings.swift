extension Tag {
    static var readings: Tag {
        Tag(name: "Weather", about: "What the stations report.", endpoints: [listReadings, search, alerts, summaries])
    }

    private static let station: Field = Field("station_id", .integer(), "Only readings from this station.", example: 7)

    private static var listReadings: Endpoint {
        Endpoint(
            method: "GET", path: "/readings", id: "listReadings", summary: "List readings",
            about: "5,000 readings, paged by the Link header.", parameters: [station, .page, .pageSize("per_page")],
            returns: .list(.model(Reading.model)), failures: [422]
        ) { call in
            let window = Window(of: Reading.ids(matching: call), page: call["page"], size: call["per_page"])
            let (page, last) = (call["page"].int ?? 1, max(1, window.pageCount(size: call["per_page"])))
            let links = [("next", page + 1), ("prev", page - 1), ("first", 1), ("last", last)]
                .filter { (1...last).contains($0.1) }.map { "<\(call.link("page", $1))>; rel=\"\($0)\"" }
            return Reply.json(.array(window.rows.map(Reading.row))).adding("Link", links.joined(separator: ", "))
                .adding("X-Total-Count", String(window.total))
        }
    }

    private static var search: Endpoint {
        let query = Model(
            "ReadingQuery",
            [
                station, Field("sky", .choice(Reading.skies), "Only readings under this sky."), .cursor,
                .pageSize("limit"),
            ])
        let page = Model(
            "ReadingPage",
            always: [
                Field("results", .list(.model(Reading.model))), Field("has_more", .boolean),
                Field("next_cursor", .text(), nullable: true),
            ])
        return Endpoint(
            method: "POST", path: "/readings/search", id: "searchReadings", summary: "Search readings",
            about: "Paged by a cursor that goes in the request's body.", body: .model(query), returns: .model(page),
            failures: [422]
        ) { call in
            let window = try Window(of: Reading.ids(matching: call), cursor: call["cursor"], size: call["limit"])
            return .json([
                "results": .array(window.rows.map(Reading.row)), "has_more": .bool(window.hasMore),
                "next_cursor": window.nextCursor,
            ])
        }
    }

    private static var alerts: Endpoint {
        let severities = ["advisory", "watch", "warning"]
        let hazards = ["Gale-force gusts", "Heavy rain", "Dense fog", "Ice on roads", "Thunderstorms", "Rising water"]
        let alert = Model(
            "Alert",
            always: [
                Field("id", .integer()), Field("severity", .choice(severities)),
                Field("headline", .text(), example: "Dense fog at Otter Bay"), Field("station_id", .integer()),
                Field("issued_at", .text(format: "date-time")),
            ])
        let page = Model(
            "AlertPage", always: [Field("alerts", .list(.model(alert))), Field("next_cursor", .text(), nullable: true)])
        return Endpoint(
            method: "GET", path: "/alerts", id: "listAlerts", summary: "List weather alerts",
            about: "1,200 alerts, paged by a cursor.",
            parameters: [Field("severity", .choice(severities), "Only these alerts."), .cursor, .pageSize("limit")],
            returns: .model(page), failures: [422]
        ) { call in
            let wanted = call["severity"].string
            let ids = (1...1200).filter { wanted == nil || pick(severities, $0, 1) == wanted }
            let window = try Window(of: ids, cursor: call["cursor"], size: call["limit"])
            let rows: [Value] = window.rows.map { id in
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

    private static var summaries: Endpoint {
        let summary = Model(
            "DailySummary",
            always: [Field("id", .integer()), Field("date", .text(format: "date"))]
                + ["low_c", "high_c", "rain_mm"].map { Field($0, .number()) })
        let page = Model(
            "SummaryPage",
            always: [Field("items", .list(.model(summary)))]
                + ["page", "size", "pages", "total"].map { Field($0, .integer()) })
        return Endpoint(
            method: "GET", path: "/summaries", id: "listSummaries", summary: "List daily summaries",
            about: "365 days, paged by number.", parameters: [.page, .pageSize("size")], returns: .model(page),
            failures: [422]
        ) { call in
            let window = Window(of: 0..<365, page: call["page"], size: call["size"])
            let rows: [Value] = window.rows.map { day in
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
