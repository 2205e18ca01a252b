import Foundation
import LibrettoCore
import LibrettoDecoding
import Testing

/// Stands for a third-party mapper that wants a dictionary.
protocol DictionaryMappable {
    init(dictionary: [String: Any])
}

extension OperaDecodable where Self: DictionaryMappable {
    static func decode(_ json: JSON) throws -> Self {
        guard let dictionary = json.foundationObject as? [String: Any] else {
            throw json.invalid("Expected an object.")
        }
        return Self(dictionary: dictionary)
    }
}

struct MappingTests {
    struct Order: OperaDecodable, Equatable {
        enum State: String, OperaDecodable { case open, paid }
        let state: State, total: Decimal, link: URL?, counts: [Int: [UInt8?]]

        static func decode(_ json: JSON) throws -> Order {
            try Order(
                state: json.get("state"), total: json.get("total"), link: json.get("link"), counts: json.get("counts"))
        }
    }

    let order: JSON = ["state": "paid", "total": 0.1, "link": "https://example.com/1", "counts": ["4": [1, .null]]]

    @Test func enumsOptionalsAndCollectionsMap() throws {
        let link = URL(string: "https://example.com/1")
        #expect(try order.get() == Order(state: .paid, total: Decimal(1) / 10, link: link, counts: [4: [1, nil]]))
        #expect(try order.setting("link", to: .null).get(as: Order.self).link == nil)
        #expect(try order.setting("link", to: .missing).get(as: Order.self).link == nil)
        #expect(try order.get(at: "counts.4.0") == 1)
        #expect(try JSON(["AQI=", "AQI="]).get() == Set([Data([1, 2])]))
    }

    static let damage: [(String, JSON, String)] = [
        ("state", .missing, "keyNotFound"), ("state", "lost", "dataCorrupted"), ("total", .null, "valueNotFound"),
        ("link", 5, "typeMismatch"), ("counts/4/1", 256, "dataCorrupted"), ("counts/x", [], "dataCorrupted"),
        ("counts/4", [:], "typeMismatch"),
    ]

    @Test(arguments: damage)
    func aMissThrowsWithItsFullPath(place: String, value: JSON, name: String) throws {
        let json: JSON = ["orders": [order, try order.setting("/\(place)", to: value)]]
        #expect(Refusal { try json.get("orders", as: [Order].self) }?.description == "\(name) /orders/1/\(place)")
    }

    @Test func aChainOfSubscriptsBlamesItsFirstMiss() {
        #expect(Refusal { try order["a"]["b"].get("c", as: Int.self) }?.description == "keyNotFound /a")
        #expect(Refusal { try order["counts"]["4"].get(2, as: Int.self) }?.description == "keyNotFound /counts/4/2")
    }

    @Test func anOptionalForgivesAMissingParentButNotOneOfTheWrongType() throws {
        #expect(try order["a"].get("b", as: Int?.self) == nil)
        #expect(try order["counts"]["4"][1].get("b", as: Int?.self) == nil)
        #expect(try order.get(at: "a.b", as: Int?.self) == nil)
        #expect(Refusal { try order["state"].get("b", as: Int?.self) }?.description == "typeMismatch /state")
    }

    @Test func anotherMapperJoinsThroughAProtocolExtension() throws {
        struct Tag: DictionaryMappable, OperaDecodable {
            let name: String?
            init(dictionary: [String: Any]) { name = dictionary["name"] as? String }
        }
        #expect(try JSON([["name": "a"], ["name": .null]]).get(as: [Tag].self).map(\.name) == ["a", nil])
    }

    @Test func ownMappingsWinOverDecodableAndBuiltInOnesLeaveTheWorkToTheParser() throws {
        struct Both: Decodable, OperaDecodable, Equatable {
            let way: String
            static func decode(_ json: JSON) -> Both { Both(way: "mapped") }
        }
        let parser = FastJSONParser(dateDecodingStrategy: .secondsSince1970)
        let body = Data(#"{"both": [{"way": "decoded"}], "dates": [5]}"#.utf8)
        #expect(try parser.decodeAny([Both].self, from: body, at: "both") == [Both(way: "mapped")])
        #expect(try parser.decodeAny([Date].self, from: body, at: "dates") == [Date(timeIntervalSince1970: 5)])
        #expect(Refusal { try parser.decodeAny(AnyKey.self, from: body, at: "") }?.reason.contains("AnyKey") == true)
    }
}
