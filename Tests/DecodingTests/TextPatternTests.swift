import Foundation
import LibrettoDecoding
import TestSupport
import Testing

struct TextPatternTests {
    @Test(arguments: [
        (#"^\d{3}-\w+$"#, "123-a_b", "12-ab"), (#"^[\w-.]+$"#, "a-b.c", "a b"), (#"^\p{Lu}\P{L}$"#, "Ж1", "ЖЖ"),
        (#"^(?=.*\d)(?!.*\s).{4,}$"#, "abc1", "ab c1"), (#"(?<!a)b\b"#, "cb.", "ab cbc"), ("^a{,2}$", "a{,2}", "aa"),
        (#"^\uD83D\uDE00.$"#, "😀😀", "😀"), ("^a$", "a", "a\n"), ("^.{0,65535}$", "text", "a\nb"), (#"^\d$"#, "1", "٣"),
    ])
    func aPatternMeansWhatItDoesInJavaScript(source: String, good: String, bad: String) throws {
        let pattern = try TextPattern(source, dialect: .ecma)
        #expect(pattern.matches(good) == true && pattern.matches(bad) == false)
    }

    @Test(arguments: [
        (#"(a)\1"#, "back reference"), ("(?i)a", "flags"), ("(a", "no )"), ("a**", "repeats nothing"),
        ("((a{999}){999}){999}", "too large"), ("(){999999999999}", "too large"), (#"\p{Greek}"#, "not understood"),
    ])
    func whatCannotBeMatchedIsRefused(source: String, reason: String) throws {
        let refusal = try #require(throws: TextPattern.Refusal.self) { _ = try TextPattern(source, dialect: .ecma) }
        #expect(refusal.reason.contains(reason))
    }

    @Test(arguments: ["^(a+)+$", "(a|aa)*b", "(?=(a*)*b)", "^(.*a){20}$"])
    func whatRuinsABacktrackerTakesFewStepsForEachCharacter(source: String) throws {
        let text = String(repeating: "a", count: 5000) + "!"
        #expect(try TextPattern(source, dialect: .ecma).matches(text, effort: 100) == false)
    }

    @Test func aPatternWithTooManyStepsToRememberStillMatches() throws {
        var random = SeededGenerator(seed: 3)
        let pattern = try TextPattern("a[ab]{12}$", dialect: .ecma)
        for _ in 0..<200 {
            let letters = (0..<40).map { _ in Bool.random(using: &random) ? "a" : "b" }
            #expect(pattern.matches(letters.joined()) == (letters[27] == "a"))
        }
    }

    @Test func tooMuchWorkGivesNoAnswer() throws {
        let text = String(repeating: "a", count: 5000)
        #expect(try TextPattern("a{4000}b", dialect: .ecma).matches(text, effort: 100) == nil)
    }

    @Test func randomPatternsAgreeWithICU() throws {
        var random = SeededGenerator(seed: 262)
        func pick(_ options: [String]) -> String { options.randomElement(using: &random) ?? "" }
        func pattern(depth: Int) -> String {
            (0..<Int.random(in: 1...3, using: &random)).map { _ in
                let count = pick(["", "", "*", "+", "?", "{2}", "{1,2}", "??"])
                switch Int.random(in: 0..<(depth > 0 ? 8 : 5), using: &random) {
                case 0: return pick(["^", "$", #"\b"#, "(?<=a)", "(?<!b)"])
                case 5: return pick(["(?=", "(?!"]) + pattern(depth: depth - 1) + ")"
                case 6, 7: return "(\(pattern(depth: depth - 1))|\(pattern(depth: depth - 1)))" + count
                default: return pick(["a", "b", ".", "[^a]", "[a-b]", #"\s"#]) + count
                }
            }.joined()
        }
        for _ in 0..<400 {
            let source = pattern(depth: 2)
            let ours = try TextPattern(source, dialect: .ecma)
            let theirs = try NSRegularExpression(pattern: source)
            for length in 1..<7 {
                let text = (0..<length).map { _ in pick(["a", "b", " "]) }.joined()
                let expected = theirs.firstMatch(in: text, range: NSRange(0..<length)) != nil
                #expect(ours.matches(text) == expected, "\(source) on '\(text)'")
            }
        }
    }
}

extension TextPattern {
    fileprivate func matches(_ text: String, effort: Int? = nil) -> Bool? {
        matches(string: JSON(text), effort: effort)
    }
}
