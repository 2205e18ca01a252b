import Foundation
import LibrettoCore
import Testing

struct ParameterStyleTests {
    private struct Color: Encodable {
        let red = 100, green = 200, blue = 150

        enum CodingKeys: String, CodingKey {
            case red = "R"
            case green = "G"
            case blue = "B"
        }
    }

    private struct Styled: GetRoute {
        let value: String?
        var style = ParameterStyle(.simple)
        var path: RoutePath { "a/\(value, named: "id", style: style)" }
    }

    /// The table "Style Examples" of OpenAPI 3.2. Its columns are undefined, a string, an array and an object.
    static let examples: [(ParameterStyle.Kind, Bool, [String?])] = [
        (.matrix, false, [";color", ";color=blue", ";color=blue,black,brown", ";color=R,100,G,200,B,150"]),
        (.matrix, true, [";color", ";color=blue", ";color=blue;color=black;color=brown", ";R=100;G=200;B=150"]),
        (.label, false, [".", ".blue", ".blue,black,brown", ".R,100,G,200,B,150"]),
        (.label, true, [".", ".blue", ".blue.black.brown", ".R=100.G=200.B=150"]),
        (.simple, false, ["", "blue", "blue,black,brown", "R,100,G,200,B,150"]),
        (.simple, true, ["", "blue", "blue,black,brown", "R=100,G=200,B=150"]),
        (.form, false, ["color=", "color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"]),
        (.form, true, ["color=", "color=blue", "color=blue&color=black&color=brown", "R=100&G=200&B=150"]),
        (.spaceDelimited, false, [nil, nil, "color=blue%20black%20brown", "color=R%20100%20G%20200%20B%20150"]),
        (.pipeDelimited, false, [nil, nil, "color=blue%7Cblack%7Cbrown", "color=R%7C100%7CG%7C200%7CB%7C150"]),
        (.deepObject, false, [nil, nil, nil, "color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150"]),
        (.cookie, false, ["color=", "color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"]),
        (.cookie, true, ["color=", "color=blue", "color=blue; color=black; color=brown", "R=100; G=200; B=150"]),
    ]

    @Test(arguments: examples)
    func theSpecificationsExamplesAreSpelled(kind: ParameterStyle.Kind, explodes: Bool, expected: [String?]) throws {
        let values: [Any] = [NSNull(), "blue", ["blue", "black", "brown"], Color()]
        for (value, text) in zip(values, expected) where text != nil {
            let parameter = try StyledParameter("color", value, style: ParameterStyle(kind, explodes: explodes))
            switch kind {
            case .matrix, .label: #expect(parameter.pathText == text)
            case .simple: #expect(parameter.pathText == text && parameter.headerText == text)
            case .cookie: #expect(try StyledParameter.cookieHeader([parameter]) == text)
            default: #expect(parameter.queryPieces.joined(separator: "&") == text)
            }
        }
    }

    @Test func eachPlaceHasItsOwnEscapes() throws {
        let parameter = try StyledParameter("a b", ["x,y", "é/ ;"], style: ParameterStyle(.form, explodes: false))
        #expect(parameter.queryPieces == ["a%20b=x%2Cy,%C3%A9%2F%20%3B"])
        #expect(parameter.cookies == ["a%20b=x%2Cy,%C3%A9/%20%3B"])
        #expect(parameter.headerText == "x,y,é/ ;")
        #expect(parameter.pairs().map { [$0.name, $0.value] } == [["a b", "x,y,é/ ;"]])
    }

    @Test(arguments: [
        (false, false, "a%2Fb%3Ac%3F%23%2520"), (true, false, "a%2Fb:c%3F%23%20"),
        (false, true, "a/b%3Ac%3F%23%2520"), (true, true, "a/b:c%3F%23%20"),
    ])
    func onlyAValueThatSpansSegmentsKeepsItsSlashes(allowsReserved: Bool, spans: Bool, text: String) throws {
        let style = ParameterStyle(.simple, allowsReserved: allowsReserved, spansSegments: spans)
        #expect(try build(Styled(value: "a/b:c?#%20", style: style)).target == "/a/" + text)
    }

    @Test(arguments: [nil, "", ".", "..", "b/../c", "%2e%2E"]) func aValueCannotLeaveItsPath(value: String?) {
        let style = ParameterStyle(.simple, allowsReserved: true, spansSegments: true)
        #expect(refusal { try build(Styled(value: value, style: style)) }.contains("another resource"))
    }

    @Test func listsInAListHaveTheirOwnDelimiters() throws {
        let style = ParameterStyle(.pipeDelimited, innerDelimiters: [","])
        #expect(try StyledParameter("a", [[1, 2], [3]], style: style).queryPieces == ["a=1,2%7C3"])
    }

    @Test func aDeepObjectHasAnyDepth() throws {
        let value: [String: Any] = ["tags": ["x", "y"], "rows": [["on": true]], "at": Date(timeIntervalSince1970: 0)]
        let pairs = try StyledParameter("f", value, style: .deepObject).pairs().map { $0.name + "=" + $0.value }
        #expect(pairs == ["f[at]=1970-01-01T00:00:00Z", "f[rows][0][on]=true", "f[tags][]=x", "f[tags][]=y"])
        #expect(try StyledParameter("f[]", [1], style: .deepObject).pairs().map(\.name) == ["f[]"])
    }

    @Test(arguments: [(true, [#""a""#, #""b""#]), (false, [#"["a","b"]"#])])
    func aListIsJSONWholeOrByItem(explodes: Bool, texts: [String]) throws {
        let style = ParameterStyle(.form, explodes: explodes, asJSON: .all)
        #expect(try StyledParameter("a", ["a", "b"], style: style).pairs().map(\.value) == texts)
    }

    @Test func anEntryKeepsItsStyleInAQueryAndAForm() throws {
        let joined = ParameterStyle(.form, explodes: false)
        let entries: [String: Any?] = [
            "a": joined.applied(to: ["1,", "2"]), "b": [3, 4], "c": joined.applied(to: Int?.none),
            "d": ParameterStyle.deepObject.applied(to: [String: Int]()), "e": joined.applied(to: [Int]()),
        ]
        #expect(try build(Carrying(method: .get, parameters: entries)).target == "/x?a=1%2C,2&b=3&b=4&e=")
        #expect(try build(Carrying(parameters: entries, encoding: .form)).text == "a=1%2C,2&b=3&b=4&e=")
        #expect(refusal { try build(Carrying(parameters: entries)) }.contains("cannot be encoded"))
    }

    @Test func aFormsFieldIsJSONUnlessItHasAStyle() throws {
        let object: [String: Any] = ["o": ["k": 1], "p": ["k": 2], "t": [1, 2]]
        let fields = try ParameterStyle.fields(of: object, styles: ["p": ParameterStyle(.form)])
        #expect(try build(Carrying(parameters: fields, encoding: .form)).text == "o=%7B%22k%22%3A1%7D&k=2&t=1&t=2")
        #expect(refusal { try ParameterStyle.fields(of: [1]) }.contains("need names"))
    }

    @Test func whatCannotBeSpelledIsRefused() throws {
        let cookie = try StyledParameter("a", "b; admin=1", style: ParameterStyle(.cookie))
        #expect(refusal { try StyledParameter.cookieHeader([cookie]) }.contains("semicolon"))
        #expect(refusal { try StyledParameter("a", [Double.nan], style: .formField) }.contains("a is not a finite"))
    }
}
