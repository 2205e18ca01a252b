/// The stations that the demo starts with, and their shapes.
enum Station {
    static let count: Int = 230
    static let terrains: [String] = ["coast", "forest", "mountain", "plain", "urban"]

    private static let firstWords: [String] = [
        "Alder", "Basalt", "Curlew", "Driftwood", "Ember", "Fern", "Heather", "Gannet", "Ivy", "Juniper", "Kestrel",
        "Larch", "Marram", "Nettle", "Otter", "Puffin", "Quartz", "Raven", "Slate", "Thistle", "Tern", "Willow",
        "Yarrow",
    ]
    /// Ten places and 23 first words: the two counts share no factor, so all 230 names differ.
    private static let places: [(name: String, terrain: String, heights: Range<Int>)] = [
        ("Point", "coast", 2..<60), ("Peak", "mountain", 900..<2400), ("Wood", "forest", 80..<600),
        ("Meadow", "plain", 20..<250), ("Square", "urban", 5..<120), ("Bay", "coast", 1..<20),
        ("Ridge", "forest", 300..<850), ("Pass", "mountain", 700..<1600), ("Moor", "plain", 150..<450),
        ("Wharf", "urban", 2..<12),
    ]

    static func name(_ id: Int) -> String { "\(firstWords[(id - 1) % 23]) \(places[(id - 1) % 10].name)" }

    static func code(name: String, id: Int) -> String {
        String(name.split(separator: " ").prefix(2).compactMap(\.first)).uppercased() + "-" + padded(id, to: 3)
    }

    static func row(_ id: Int) -> JSONValue {
        let place = places[(id - 1) % 10]
        let tags = [pick(["solar", "mains", "battery"], id, 1), pick(["radio", "cellular", "satellite"], id, 2)]
        let isActive = id % 13 != 0
        return [
            "id": .int(id), "name": .string(name(id)), "code": .string(code(name: name(id), id: id)),
            "terrain": .string(place.terrain),
            "elevation_m": .int(place.heights.lowerBound + noise(id, 3, below: place.heights.count)),
            "active": .bool(isActive), "installed": .string(date(day: noise(id, 4, below: 5400), year: 2010)),
            "location": [
                "latitude": .double(Double(58_000 + noise(id, 5, below: 6000)) / 1000),
                "longitude": .double(Double(5000 + noise(id, 6, below: 9000)) / 1000),
            ],
            "tags": .array(tags.map(JSONValue.string)), "notes": isActive ? .null : "Closed for repairs.",
        ]
    }

    private static let location: ObjectSchema = ObjectSchema(
        "Location",
        always: [
            SchemaField("latitude", .number(-90...90), example: 60.39),
            SchemaField("longitude", .number(-180...180), example: 5.32),
        ])

    private static func editable(required: Bool) -> [SchemaField] {
        [
            SchemaField("name", .text(), "No two stations share one.", required: required, example: "Sorrel Hill"),
            SchemaField("terrain", .choice(terrains), required: required, example: "plain"),
            SchemaField("elevation_m", .integer(-400...9000), "Metres above the sea.", example: 140),
            SchemaField("active", .boolean, "Whether it reports.", example: true),
            SchemaField("location", .model(location)),
            SchemaField("tags", .list(.text()), example: ["solar"]),
            SchemaField("notes", .text(), nullable: true, example: "Behind the old mill."),
        ]
    }

    static let new: ObjectSchema = ObjectSchema("NewStation", editable(required: true))
    static let changes: ObjectSchema = ObjectSchema("StationChanges", editable(required: false))
    static let model: ObjectSchema = ObjectSchema(
        "Station",
        always: [SchemaField("id", .integer(), example: 7)] + editable(required: true) + [
            SchemaField("code", .text(), example: "SH-007"), SchemaField("installed", .text(format: "date")),
        ])
}
