/// The one resource that can be changed.
final class StationEndpoints {
    private static let limit: Int = 2000

    private lazy var rows: [JSONValue] = (1...Station.count).map(Station.row)
    private var lastID: Int = Station.count

    var tag: Tag {
        let id = SchemaField("id", .integer(), "The station's number.", required: true, example: 7)
        let page = ObjectSchema(
            "StationPage",
            always: [
                SchemaField("count", .integer(), "Stations on all pages.", example: 230),
                SchemaField("next", .text(format: "uri"), nullable: true),
                SchemaField("previous", .text(format: "uri"), nullable: true),
                SchemaField("results", .list(.model(Station.model))),
            ])
        return Tag(
            name: "Stations", about: "Where the weather is measured.",
            endpoints: [
                DemoEndpoint(
                    method: "GET", path: "/stations", id: "listStations", summary: "List and search stations",
                    about: "230 stations. Each page gives the total and the URL of the next page.",
                    parameters: [
                        SchemaField("q", .text(), "Part of a name or a code.", example: "ridge"),
                        SchemaField("terrain", .choice(Station.terrains), "Only stations on this terrain."),
                        .page, .pageSize("per_page"),
                    ], returns: .model(page), failures: [422], answer: list),
                DemoEndpoint(
                    method: "POST", path: "/stations", id: "createStation", summary: "Add a station",
                    about: "Try a name that is taken, such as Alder Point, to see a field error.",
                    body: .model(Station.new), status: 201, returns: .model(Station.model), failures: [422],
                    answer: create),
                DemoEndpoint(
                    method: "GET", path: "/stations/{id}", id: "getStation", summary: "Get one station",
                    about: "The reply has an ETag. Send it as If-None-Match to get a 304.", parameters: [id],
                    returns: .model(Station.model), failures: [404], answer: get),
                DemoEndpoint(
                    method: "PATCH", path: "/stations/{id}", id: "updateStation", summary: "Change a station",
                    about: "Fields that are left out keep their values. With If-Match, a stale ETag gets a 412.",
                    parameters: [id],
                    body: .model(Station.changes), returns: .model(Station.model), failures: [404, 412, 422],
                    answer: update),
                DemoEndpoint(
                    method: "DELETE", path: "/stations/{id}", id: "deleteStation", summary: "Remove a station",
                    about: "It is back when the demo starts again.", parameters: [id], status: 204, failures: [404],
                    answer: delete),
                DemoEndpoint(
                    method: "GET", path: "/stations/{id}/visits", id: "listVisits", summary: "List a station's visits",
                    about: "In the explorer, press > on a station to get here.", parameters: [id],
                    returns: .list(.model(Visit.model)), failures: [404], answer: visits),
            ])
    }

    private func list(_ call: ValidatedRequest) -> DemoResponse {
        var found = rows
        if let terrain = call["terrain"].string { found = found.filter { $0["terrain"]?.string == terrain } }
        if let words = call["q"].string?.lowercased(), !words.isEmpty {
            found = found.filter { row in
                ["name", "code"].contains { (row[$0]?.string ?? "").lowercased().contains(words) }
            }
        }
        let window = PageSlice(of: found, page: call["page"], size: call["per_page"])
        let page = call["page"].int ?? 1
        return .json([
            "count": .int(window.total), "next": window.hasMore ? .string(call.link("page", page + 1)) : .null,
            "previous": page > 1 ? .string(call.link("page", page - 1)) : .null, "results": .array(window.rows),
        ])
    }

    private func get(_ call: ValidatedRequest) throws -> DemoResponse {
        let reply = DemoResponse.json(rows[try index(call)])
        let tag = Self.entityTag(of: reply)
        let isUnchanged = (call.request[header: "if-none-match"] ?? "").contains(tag)
        return (isUnchanged ? DemoResponse(status: 304) : reply).adding("ETag", tag).adding("Cache-Control", "no-cache")
    }

    private static func entityTag(of reply: DemoResponse) -> String {
        let hash = reply.body.reduce(UInt64(0)) { $0 &* 1_099_511_628_211 &+ UInt64($1) }
        return "\"\(String(hash, radix: 36))\""
    }

    private func visits(_ call: ValidatedRequest) throws -> DemoResponse {
        .json(.array(Visit.rows(ofStation: rows[try index(call)]["id"]?.int ?? 0)))
    }

    private func create(_ call: ValidatedRequest) throws -> DemoResponse {
        guard rows.count < Self.limit else { throw DemoResponse.failure(409, "The demo holds 2,000 stations at most.") }
        let blank: JSONValue = [
            "id": .int(lastID + 1), "name": "",
            "code": .string(Station.code(name: call["name"].string ?? "", id: lastID + 1)),
            "terrain": "", "elevation_m": 0, "active": true, "installed": .string(date(day: 364)),
            "location": ["latitude": 0, "longitude": 0], "tags": [], "notes": .null,
        ]
        let row = try applying(call.body, to: blank)
        rows.append(row)
        lastID += 1
        return DemoResponse.json(row, status: 201).adding("Location", "\(call.origin)/stations/\(lastID)")
    }

    private func update(_ call: ValidatedRequest) throws -> DemoResponse {
        let index = try index(call)
        if let wanted = call.request[header: "if-match"], wanted != "*",
            !wanted.contains(Self.entityTag(of: .json(rows[index])))
        {
            throw DemoResponse.failure(412, "The station has changed since it was read.")
        }
        rows[index] = try applying(call.body, to: rows[index])
        return .json(rows[index])
    }

    private func delete(_ call: ValidatedRequest) throws -> DemoResponse {
        rows.remove(at: try index(call))
        return DemoResponse(status: 204)
    }

    private func applying(_ changes: JSONValue, to row: JSONValue) throws -> JSONValue {
        if let name = changes["name"]?.string {
            guard !name.allSatisfy(\.isWhitespace) else {
                throw DemoResponse.invalid([("name", "This cannot be blank.")])
            }
            guard !rows.contains(where: { $0["name"]?.string == name && $0["id"]?.int != row["id"]?.int }) else {
                throw DemoResponse.invalid([("name", "Another station has this name.")])
            }
        }
        var changed = row
        for (name, value) in changes.members ?? [] { changed[name] = value }
        return changed
    }

    private func index(_ call: ValidatedRequest) throws -> Int {
        guard let index = rows.firstIndex(where: { $0["id"]?.int == call["id"].int }) else {
            throw DemoResponse.failure(404, "There is no station \(call["id"].text).")
        }
        return index
    }
}
