import LibrettoAPISupport
import Testing

struct UnionTests {
    @Test func aTagChoosesAndTheValueHasToFit() throws {
        guard case .debit(let card) = try decode(#"{"kind":"debit","last_four":"1"}"#, as: Source.self) else {
            throw InvalidRequest("The tag was not followed.")
        }
        #expect(card.lastFour == "1")
        #expect(throws: DecodingError.self) { try decode(#"{"kind":"debit"}"#, as: Source.self) }
    }

    @Test(arguments: [#"{"last_four":"1","a":[1]}"#, #"{"kind":"prepaid","last_four":"1"}"#, "true", "{}"])
    func aTieOrAStrangerIsKeptWhole(text: String) throws {
        let json = try JSON(parsing: text)
        #expect(try decode(text) == Source.unknown(json))
        #expect(try encode(Source.unknown(json)) == json)
    }

    @Test func theNarrowerTypeComesFirst() throws {
        #expect(try decode("[9007199254740993, 0.5]") == [Source.whole(9_007_199_254_740_993), .fraction(0.5)])
    }

    @Test func encodingAddsTheTagAndRefusesAnothers() throws {
        var card = Card(lastFour: "1")
        #expect(try encode(Source.credit(card)) == ["kind": "credit", "last_four": "1"])
        card.additionalProperties["kind"] = "debit"
        #expect(throws: EncodingError.self) { try encode(Source.credit(card)) }
    }

    @Test func casesThatHoldTheSameDiffer() {
        let card = Card(lastFour: "1")
        #expect(Set([Source.credit(card), .debit(card), .debit(card), .whole(1), .fraction(1)]).count == 4)
    }
}
