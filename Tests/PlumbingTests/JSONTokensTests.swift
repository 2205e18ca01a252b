import LibrettoPlumbing
import TestSupport
import Testing

struct JSONTokensTests {
    @Test func jsonTokensCoverEveryByte() {
        var random = SeededGenerator(seed: 8)
        let parts = ["{", "]", "\"", "\\", ":", " ", "-1", "${A}", "${", "é", "null"]
        for _ in 0..<300 {
            let text = (0..<10).compactMap { _ in parts.randomElement(using: &random) }.joined()
            #expect(JSONTokens(text).flatMap(\.bytes) == Array(text.utf8))
        }
        let kinds = JSONTokens(#"{"a\"" :["b",-1,${A}]"#).map(\.kind).filter { $0 != .separator }
        #expect(kinds == [.opening, .key, .opening, .string, .number, .word, .closing])
    }

    @Test(arguments: [
        ("{\"a\": 1// one\n}", "{\"a\": 1\n}"), ("[1,/* 2 *//* \" */3]", "[1,3]"), ("1/*/ 2", "1"), ("1 / 2", "1 / 2"),
        (#"["http://a", "\"/*"] // end"#, #"["http://a", "\"/*"] "#),
    ])
    func commentsAreRemovedOnlyOutsideStrings(text: String, expected: String) {
        #expect(JSONTokens.removingComments(from: text) == expected)
        #expect(JSONTokens(text).map(\.text).joined() == text)
    }
}
