import LibrettoCore
import LibrettoDecoding
import Testing

struct StyledJSONTests {
    @Test func membersKeepTheirOrderAndNumbersTheirText() throws {
        let json = try JSON(parsing: #"{"z": 1.50, "a": [1e2, null], "o": {"y": 1.0, "b": "c"}}"#)
        let style = ParameterStyle(.form)
        for parameter in [StyledParameter("q", json: json, style: style), try StyledParameter("q", json, style: style)]
        {
            let pairs = parameter.pairs().map { $0.name + "=" + $0.value }
            #expect(pairs == ["z=1.50", "a=1e2", "a=", #"o={"y":1.0,"b":"c"}"#])
        }
    }

    @Test(arguments: ["null", "[]", "{}"]) func nothingIsAnEmptyValue(text: String) throws {
        #expect(StyledParameter("q", json: try JSON(parsing: text), style: .deepObject).queryPieces == ["q="])
    }
}
