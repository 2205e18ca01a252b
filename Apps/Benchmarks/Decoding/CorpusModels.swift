import LibrettoDecoding

/// Every field of `citm_catalog.json`: indented text, small objects and many integers.
struct Catalog: Model {
    let areaNames: [String: String], audienceSubCategoryNames: [String: String], blockNames: [String: String]
    let events: [String: Event]
    let performances: [Performance]
    let seatCategoryNames: [String: String], subTopicNames: [String: String], subjectNames: [String: String]
    let topicNames: [String: String], topicSubTopics: [String: [Int]], venueNames: [String: String]

    static func decode(_ json: JSON) throws -> Catalog {
        try Catalog(
            areaNames: json.get("areaNames"), audienceSubCategoryNames: json.get("audienceSubCategoryNames"),
            blockNames: json.get("blockNames"), events: json.get("events"), performances: json.get("performances"),
            seatCategoryNames: json.get("seatCategoryNames"), subTopicNames: json.get("subTopicNames"),
            subjectNames: json.get("subjectNames"), topicNames: json.get("topicNames"),
            topicSubTopics: json.get("topicSubTopics"), venueNames: json.get("venueNames"))
    }

    struct Event: Model {
        let description: String?, id: Int, logo: String?, name: String, subTopicIds: [Int]
        let subjectCode: String?, subtitle: String?, topicIds: [Int]

        static func decode(_ json: JSON) throws -> Event {
            try Event(
                description: json.get("description"), id: json.get("id"), logo: json.get("logo"),
                name: json.get("name"), subTopicIds: json.get("subTopicIds"), subjectCode: json.get("subjectCode"),
                subtitle: json.get("subtitle"), topicIds: json.get("topicIds"))
        }
    }

    struct Performance: Model {
        let eventId: Int, id: Int, logo: String?, name: String?, prices: [Price], seatCategories: [SeatCategory]
        let seatMapImage: String?, start: Int64, venueCode: String

        static func decode(_ json: JSON) throws -> Performance {
            try Performance(
                eventId: json.get("eventId"), id: json.get("id"), logo: json.get("logo"), name: json.get("name"),
                prices: json.get("prices"), seatCategories: json.get("seatCategories"),
                seatMapImage: json.get("seatMapImage"), start: json.get("start"), venueCode: json.get("venueCode"))
        }
    }

    struct Price: Model {
        let amount: Int, audienceSubCategoryId: Int, seatCategoryId: Int

        static func decode(_ json: JSON) throws -> Price {
            try Price(
                amount: json.get("amount"), audienceSubCategoryId: json.get("audienceSubCategoryId"),
                seatCategoryId: json.get("seatCategoryId"))
        }
    }

    struct SeatCategory: Model {
        let areas: [Area], seatCategoryId: Int

        static func decode(_ json: JSON) throws -> SeatCategory {
            try SeatCategory(areas: json.get("areas"), seatCategoryId: json.get("seatCategoryId"))
        }
    }

    struct Area: Model {
        let areaId: Int, blockIds: [Int]

        static func decode(_ json: JSON) throws -> Area {
            try Area(areaId: json.get("areaId"), blockIds: json.get("blockIds"))
        }
    }
}

/// Every field of `canada.json`: almost nothing but pairs of 17-digit numbers.
struct Outline: Model {
    let type: String, features: [Feature]

    static func decode(_ json: JSON) throws -> Outline {
        try Outline(type: json.get("type"), features: json.get("features"))
    }

    struct Feature: Model {
        let type: String, properties: [String: String], geometry: Geometry

        static func decode(_ json: JSON) throws -> Feature {
            try Feature(type: json.get("type"), properties: json.get("properties"), geometry: json.get("geometry"))
        }
    }

    struct Geometry: Model {
        let type: String, coordinates: [[[Double]]]

        static func decode(_ json: JSON) throws -> Geometry {
            try Geometry(type: json.get("type"), coordinates: json.get("coordinates"))
        }
    }
}
