import Foundation
import LibrettoCore
import TestSupport
import Testing

struct FormTests {
    /// The query, with its brackets readable.
    private func query(_ parameters: Any, _ style: QueryStyle = QueryStyle()) throws -> String {
        let url = try build(Carrying(parameters: parameters, encoding: QueryEncoding(style: style))).url
        return (url.query(percentEncoded: true) ?? "").replacing("%5B", with: "[").replacing("%5D", with: "]")
    }

    @Test func delimitersInAValueAreEscaped() throws {
        #expect(try query(["q": "a+b&c=d e"]) == "q=a%2Bb%26c%3Dd%20e")
    }

    @Test func scalarsHaveTheirPlainSpelling() throws {
        let values: KeyValuePairs<String, Any> = [
            "b": true, "i": -3, "d": 2.0, "f": Float(0.1), "m": Decimal(string: "0.10")!, "u": UInt64.max,
            "s": "ab".dropFirst(), "data": Data([255]), "url": base, "none": Int?.none as Any, "empty": [Int](),
        ]
        let expected =
            "b=true&i=-3&d=2&f=0.1&m=0.1&u=18446744073709551615&s=b&data=%2Fw%3D%3D&url=https%3A%2F%2Fapi.test"
        #expect(try query(values) == expected)
    }

    @Test(arguments: [
        (QueryStyle.Arrays.repeated, "id=1&id=2"), (.brackets, "id[]=1&id[]=2"), (.indexed, "id[0]=1&id[1]=2"),
        (.joined(), "id=1%2C2"), (.joined(by: "|"), "id=1%7C2"),
    ])
    func arraysFollowTheStyle(arrays: QueryStyle.Arrays, expected: String) throws {
        let style = QueryStyle(arrays: arrays)
        #expect(try query(["id": [1, 2]], style) == expected)
        #expect(try query(["a": [["k": 1], ["k": 2]]], style) == "a[0][k]=1&a[1][k]=2")
    }

    @Test func nestingBooleansAndDatesFollowTheStyle() throws {
        let date = Date(timeIntervalSince1970: 1_577_934_245.678)
        #expect(try query(["f": ["on": true]], QueryStyle(nesting: .dots, booleans: .numbers)) == "f.on=1")
        #expect(try query(["t": date]) == "t=2020-01-02T03%3A04%3A05.678Z")
        #expect(try query(["t": date], QueryStyle(dates: .seconds)) == "t=1577934245")
        #expect(try query(["t": date], QueryStyle(dates: .milliseconds)) == "t=1577934245678")
        #expect(try query(["t": Date(timeIntervalSince1970: -0.5)], QueryStyle(dates: .seconds)) == "t=-1")
        #expect(try query(["t": date], QueryStyle(dates: .custom { _ in "today" })) == "t=today")
    }

    @Test func aStructKeepsItsOrderAndLeavesOutNil() throws {
        enum Sort: String, Encodable { case newest }
        struct Filter: Encodable {
            var sort = Sort.newest
            var page: Int?
            var labels: [String?] = ["a", nil, "b"]
            var range = ["to": 2, "from": 1]
            var id = UUID(uuidString: "00000000-0000-0000-0000-000000000001")
        }
        let expected = "sort=newest&labels=a&labels=b&range[from]=1&range[to]=2&id=00000000-0000-0000-0000-000000000001"
        #expect(try query(Filter()) == expected)
    }

    @Test func queryItemsKeepTheirOrderAndRepeats() throws {
        let items = [("z", "1"), ("a", "2"), ("z", "3")].map { URLQueryItem(name: $0, value: $1) }
        #expect(try query(items) == "z=1&a=2&z=3")
    }

    @Test func whatHasNoSpellingIsRefusedByName() {
        struct Opaque {}
        final class Loop: Encodable {
            func encode(to encoder: any Encoder) throws { try [Loop()].encode(to: encoder) }
        }
        #expect(refusal { try query(["a": [Opaque()]]) }.contains("type Opaque"))
        #expect(refusal { try query([1, 2]) }.contains("Array<Int> have no names"))
        #expect(refusal { try query(["ratio": Double.nan]) }.contains("ratio is not a finite number"))
        #expect(refusal { try query(["t": Date(timeIntervalSince1970: 1e18)]) }.contains("years 1 to 9999"))
        #expect(refusal { try query(["tag": ["a,\u{301}"]], QueryStyle(arrays: .joined())) }.contains("separator"))
        #expect(refusal { try query(["a": Loop()]) }.contains("128 levels"))
    }

    @Test func anyNamesAndValuesComeBackFromAForm() throws {
        var random = SeededGenerator(seed: 2)
        for _ in 0..<300 {
            let items = (0..<Int.random(in: 1...5, using: &random)).map { _ in
                URLQueryItem(name: random.awkwardText(), value: random.awkwardText())
            }
            let text = try #require(build(Carrying(parameters: items, encoding: .form)).text)
            #expect(!text.contains("+"))
            #expect(URLComponents(string: "?" + text)?.queryItems == items)
        }
    }

    @Test func datesAgreeWithTheCLibraryInEveryCentury() throws {
        var random = SeededGenerator(seed: 3)
        let edges = [-62_135_596_800, 253_402_300_799, 951_782_400, 4_107_542_399, 4_107_542_400, -1]
        for var seconds in edges + (0..<1000).map({ _ in Int.random(in: edges[0]...edges[1], using: &random) }) {
            let pairs = try QueryStyle().pairs(of: RouteParameters(["t": Date(timeIntervalSince1970: Double(seconds))]))
            var time = tm()
            gmtime_r(&seconds, &time)
            let fields = [time.tm_year + 1900, time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec]
            #expect(pairs.first?.value == String(format: "%04d-%02d-%02dT%02d:%02d:%02dZ", arguments: fields))
        }
    }
}
