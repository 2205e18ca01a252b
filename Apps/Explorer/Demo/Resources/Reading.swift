/// What a station measured at one time.
enum Reading {
    static let ids: ClosedRange<Int> = 1...5000
    static let skies: [String] = ["clear", "cloudy", "fog", "rain", "snow"]

    static func station(_ id: Int) -> Int { (id - 1) % Station.count + 1 }

    private static func temperature(_ id: Int) -> Int {
        seasonalTemperature(day: (id - 1) / 24) - 50 + noise(id, 1, below: 100)
    }

    static func sky(_ id: Int) -> String {
        pick(["clear", "clear", "cloudy", "cloudy", "fog", temperature(id) < 5 ? "snow" : "rain"], id, 2)
    }

    static func row(_ id: Int) -> Value {
        let sky = sky(id)
        return [
            "id": .int(id), "station_id": .int(station(id)), "taken_at": .string(timestamp(minute: (id - 1) * 60)),
            "temperature_c": .tenths(temperature(id)), "sky": .string(sky),
            "humidity": .int((sky == "clear" ? 40 : 70) + noise(id, 3, below: 30)),
            "wind_kph": .tenths(noise(id, 4, below: sky == "fog" ? 80 : 520)),
            "pressure_hpa": .tenths(9850 + noise(id, 5, below: 480)),
        ]
    }

    static func ids(matching call: Call) -> [Int] {
        let (wantedStation, wantedSky) = (call["station_id"].int, call["sky"].string)
        if wantedStation == nil, wantedSky == nil { return Array(ids) }
        return ids.filter { id in
            (wantedStation.map { $0 == station(id) } ?? true) && (wantedSky.map { $0 == sky(id) } ?? true)
        }
    }

    static let model: Model = Model(
        "Reading",
        always: [
            Field("id", .integer()), Field("station_id", .integer()), Field("taken_at", .text(format: "date-time")),
            Field("temperature_c", .number(), example: 4.2), Field("sky", .choice(skies)),
            Field("humidity", .integer(0...100), "Per cent.", example: 81), Field("wind_kph", .number(), example: 17.5),
            Field("pressure_hpa", .number(), example: 1008.3),
        ])
}
