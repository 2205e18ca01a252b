/// A crew's visit to a station.
enum Visit {
    private static let crews: [String] = ["North", "South", "Coast", "Highland"]
    private static let tasks: [String] = [
        "Cleaned the rain gauge", "Changed the battery", "Aligned the wind vane", "Cut back the grass",
        "Tested the radio",
    ]

    /// Three to six. A station that was added later has had none.
    static func rows(ofStation station: Int) -> [JSONValue] {
        guard (1...Station.count).contains(station) else { return [] }
        return (1...3 + noise(station, 7, below: 4)).map { number in
            let id = station * 10 + number
            let crew = noise(id, 1, below: crews.count)
            return [
                "id": .int(id), "station_id": .int(station),
                "date": .string(date(day: number * 50 + noise(id, 2, below: 40))),
                "task": .string(tasks[(station + number) % tasks.count]),
                "crew": ["id": .int(crew + 1), "name": .string(crews[crew])],
            ]
        }
    }

    static let model: ObjectSchema = ObjectSchema(
        "Visit",
        always: [
            SchemaField("id", .integer()), SchemaField("station_id", .integer()),
            SchemaField("date", .text(format: "date")), SchemaField("task", .text(), example: "Tested the radio"),
            SchemaField(
                "crew",
                .model(ObjectSchema("Crew", always: [SchemaField("id", .integer()), SchemaField("name", .text())]))),
        ])
}
