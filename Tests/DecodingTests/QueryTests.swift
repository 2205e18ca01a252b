import Foundation
import LibrettoCore
import LibrettoDecoding
import TestSupport
import Testing

struct QueryTests {
    let json: JSON = ["items": [["id": 1, "a-b": "x"], ["id": 2, "tags": ["new"]]], "0": "zero"]

    @Test(.enabled(if: Project.corpus != nil)) func theComplianceSuitePasses() throws {
        let file = try #require(Project.corpus).appending(path: "jsonpath/cts.json")
        let cases = try JSON(parsing: Data(contentsOf: file))["tests"].elements
        #expect(cases.count == 703)
        for test in cases {
            let query = try #require(test["selector"].string)
            let path = try? JSONPath(query: query, isStrict: true)
            guard !test["invalid_selector"].exists else {
                #expect(path == nil, "\(query)")
                continue
            }
            let allowed = test["results"].array ?? [test["result"]]
            for spelling in [path, try? JSONPath(query: query), try? JSONPath(query: path?.query ?? "")] {
                let found = spelling.map { JSON(test["document"].values(at: $0)) } ?? .missing
                #expect(allowed.contains(found), "\(query) gave \(found)")
            }
        }
    }

    @Test(arguments: [
        ("$.items[*].id", "[1,2]"), ("$..id", "[1,2]"), ("$.items[::-1].id", "[2,1]"), ("$.items['0']", "[]"),
        ("$.items[?@.tags[?@ == 'new']].id", "[2]"), ("$.items[?(@.id>1)].id", "[2]"), ("$.items.0.a-b", #"["x"]"#),
        ("$.items.[1].id", "[2]"), ("$[0]", "[]"), ("$.items[?@.id < 1.00000000000000000001].id", "[1]"),
    ])
    func aQuerySelects(query: String, expected: String) throws {
        #expect(JSON(json.values(at: try JSONPath(query: query))).text() == expected)
    }

    @Test(arguments: [
        ("$.items[?@.id = 1]", "character 15: expected ]"), ("$..a..b..c..d", "at most 3 times"),
        ("$" + String(repeating: "[*,*]", count: 40), "more than 10000 times"),
        ("$[?" + String(repeating: "(", count: 100_000), "nested more than 32"), ("$[?@.* == 1]", "single value"),
    ])
    func aBadOrRuinousQueryIsRefusedWithItsCause(query: String, cause: String) throws {
        #expect(try #require(throws: QueryError.self) { try JSONPath(query: query) }.description.contains(cause))
    }

    @Test func thePathOfAnyValueLeadsBackToIt() throws {
        var random = SeededGenerator(seed: 9535)
        for _ in 0..<300 {
            let inner = JSON(members: [(random.awkwardText(length: 3), [0, 7])])
            let document = JSON(members: [(random.awkwardText(length: 3), inner)])
            let query = document.values[0].values[0][1].exactPath.query
            #expect(document.values(at: try JSONPath(query: query, isStrict: true)) == [7], "\(query)")
        }
    }

    @Test func aSpoiledQueryIsRefusedOrReadsBackTheSame() throws {
        var random = SeededGenerator(seed: 1)
        let sound = Array(#"$..items[0,-1:2:1,?!(@.id<=2||match(@['a-b'],"\u0078+")&&count($.*)>length(@))].*"#)
        var readCount = 0
        for _ in 0..<2000 {
            var text = sound
            text.replaceSubrange(
                (0..<Int.random(in: 0...2, using: &random)).shifted(
                    by: .random(in: 1..<text.count - 2, using: &random)),
                with: random.awkwardText(length: 1))
            guard let path = try? JSONPath(query: String(text)) else { continue }
            readCount += 1
            #expect(json.values(at: try JSONPath(query: path.query)) == json.values(at: path))
        }
        #expect((100..<1900).contains(readCount))
    }
}

extension Range<Int> {
    fileprivate func shifted(by offset: Int) -> Range<Int> { (lowerBound + offset)..<(upperBound + offset) }
}
