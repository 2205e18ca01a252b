/// The one resource that can be changed.
final class Stations {
    private static let limit: Int = 2000

    private lazy var rows: [Value] = (1...Station.count).map(Station.row)
    private var lastID: Int = Station.count

    var tag: Tag {
        let id = Field("id", .integer(), "The station's number.", required: true, example: 7)
        let page = Model(
            "StationPage",
            always: [
                Field("count", .integer(), "Stations on all pages.", example: 230),
                Field("next", .text(format: "uri"), nullable: true),
                Field("previous", .text(format: "uri"), nullable: true),
                Field("results", .list(.model(Station.model))),
            ])
        return Tag(
            name: "Stations", about: "Where the weather is measured.",
            endpoints: [
                Endpoint(
                    method: "GET", path: "/stations", id: "listStations", summary: "List and search stations",
                    about: "230 stations. Each page gives the total and the URL of the next page.",
                    parameters: [
                        Field("q", .text(), "Part of a name or a code.", example: "ridge"),
                        Field("terrain", .choice(Station.terrains), "Only stations on this terrain."),
                        .page, .pageSize("per_page"),
                    ], returns: .model(page), failures: [422], answer: list),
                Endpoint(
                    method: "POST", path: "/stations", id: "createStation", summary: "Add a station",
                    about: "Try a name that is taken, such as Alder Point, to see a field error.",
                    body: .model(Station.new), status: 201, returns: .model(Station.model), failures: [422],
                    answer: create),
                Endpoint(
                    method: "GET", path: "/stations/{id}", id: "getStation", summary: "Get one station",
                    about: "The reply has an ETag. Send it as If-None-Match to get a 304.", parameters: [id],
                    returns: .model(Station.model), failures: [404], answer: get),
                Endpoint(
                    method: "PATCH", path: "/stations/{id}", id: "updateStation", summary: "Change a station",
                    about: "Fields that are left out keep their values.", parameters: [id],
                    body: .model(Station.changes), returns: .model(Station.model), failures: [404, 422], answer: update),
                Endpoint(
                    method: "DELETE", path: "/stations/{id}", id: "deleteStation", summary: "Remove a station",
                    about: "It is back when the demo starts again.", parameters: [id], status: 204, failures: [404],
                    answer: delete),
            ])
    }

    private func list(_ call: Call) -> Reply {
        var found = rows
        if let terrain = call["terrain"].string { found = found.filter { $0["terrain"]?.string == terrain } }
        if let words = call["q"].string?.lowercased(), !words.isEmpty {
            found = found.filter { row in
                ["name", "code"].contains { row[$0]?.string?.lowercased().contains(words) == true }
            }
        }
        let window = Window(of: found, page: call["page"], size: call["per_page"])
        let page = call["page"].int ?? 1
        return .json([
            "count": .int(window.total), "next": window.hasMore ? .string(call.link("page", page + 1)) : .null,
            "previous": page > 1 ? .string(call.link("page", page - 1)) : .null, "results": .array(window.rows),
        ])
    }

    private func get(_ call: Call) throws -> Reply {
        let reply = Reply.json(rows[try index(call)])
        let tag = "\"\(String(reply.body.reduce(UInt64(0)) { $0 &* 1_099_511_628_211 &+ UInt64($1) }, radix: 36))\""
        let isUnchanged = call.request[header: "if-none-match"]?.contains(tag) == true
        return (isUnchanged ? Reply(status: 304) : reply).adding("ETag", tag).adding("Cache-Control", "no-cache")
    }

    private func create(_ call: Call) throws -> Reply {
        guard rows.count < Self.limit else { throw Reply.failure(409, "The demo holds 2,000 stations at most.") }
        let blank: Value = [
            "id": .int(lastID + 1), "name": "",
            "code": .string(Station.code(name: call["name"].string ?? "", id: lastID + 1)),
            "terrain": "", "elevation_m": 0, "active": true, "installed": .string(date(day: 364)),
            "location": ["latitude": 0, "longitude": 0], "tags": [], "notes": .null,
        ]
        let row = try applying(call.body, to: blank)
        rows.append(row)
        lastID += 1
        return Reply.json(row, status: 201).adding("Location", "\(call.origin)/stations/\(lastID)")
    }

    private func update(_ call: Call) throws -> Reply {
        let index = try index(call)
        rows[index] = try applying(call.body, to: rows[index])
        return .json(rows[index])
    }

    private func delete(_ call: Call) throws -> Reply {
        rows.remove(at: try index(call))
        return Reply(status: 204)
    }

    private func applying(_ changes: Value, to row: Value) throws -> Value {
        if let name = changes["name"]?.string {
            guard !name.allSatisfy(\.isWhitespace) else { throw Reply.invalid([("name", "This cannot be blank.")]) }
            guard !rows.contains(where: { $0["name"]?.string == name && $0["id"]?.int != row["id"]?.int }) else {
                throw Reply.invalid([("name", "Another station has this name.")])
            }
        }
        return (changes.members ?? []).reduce(into: row) { $0[$1.name] = $1.value }
    }

    private func index(_ call: Call) throws -> Int {
        guard let index = rows.firstIndex(where: { $0["id"]?.int == call["id"].int }) else {
            throw Reply.failure(404, "There is no station \(call["id"].text).")
        }
        return index
    }
}
