import LibrettoCore
import LibrettoDecoding
import Testing

struct JSONPathTests {
    let json: JSON = ["items": [["id": 1], ["id": 2]], "a.b": ["0": "zero"], "*": "star"]

    @Test(arguments: [
        ("$.items[0].id", "1"), ("$.items[-1].id", "2"), ("$.items.1.id", "2"), ("$['a.b'].0", #""zero""#),
        ("$['*']", #""star""#), ("$.items[-3]", nil), ("$['a.b'][0]", nil),
    ])
    func aQueryNamesOneValue(query: String, expected: String?) throws {
        let value = json[path: try JSONPath(query: query)]
        #expect((value.exists ? value.text() : nil) == expected)
    }

    @Test func theSameStepsHaveThreeSpellings() {
        let path = JSONPath(steps: [.key("a/b"), .index(2), .wildcard, .key("id")])
        #expect(path.description == "a/b.2.*.id")
        #expect(path.pointer == "/a~1b/2/*/id")
        #expect(path.query == #"$["a/b"][2][*].id"#)
        #expect(JSONPath("edges.*.node").steps == [.key("edges"), .wildcard, .key("node")])
    }

    @Test func anIndexSetsOnlyAnElement() throws {
        let changed = try json.setting(JSONPath(steps: [.key("items"), .index(-1)]), to: 7)
        #expect(changed["items"] == [["id": 1], 7])
        #expect(throws: DecodingError.self) { try json.setting(JSONPath(steps: [.key("items"), .index(-3)]), to: 7) }
        #expect(throws: DecodingError.self) { try json.setting(JSONPath(steps: [.index(0)]), to: 7) }
    }
}
