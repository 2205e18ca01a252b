import Foundation
import TestSupport
import Testing

@testable import ExplorerCatalog

private func read(_ yaml: String, limits: DescriptionLimits = DescriptionLimits()) throws -> JSON {
    try DocumentText.parse(Data(yaml.utf8), limits: limits).json
}

struct YAMLTests {
    @Test(arguments: [
        ("no", #""no""#), ("on", #""on""#), ("y", #""y""#), ("2020-01-02", #""2020-01-02""#), ("1:30", #""1:30""#),
        ("1_000", #""1_000""#), ("1.2.3", #""1.2.3""#), ("=", #""=""#), (".inf", #"".inf""#), ("0x", #""0x""#),
        ("1e", #""1e""#), (".", #"".""#), ("0b1", #""0b1""#), ("0x-1", #""0x-1""#), ("<<", #""<<""#),
        ("", "null"), ("~", "null"), ("Null", "null"), ("TRUE", "true"), ("false", "false"), ("tRue", #""tRue""#),
        ("010", "10"), ("0o17", "15"), ("0xFF", "255"), ("+1", "1"), ("-.5", "-0.5"), ("1.", "1"), ("1.10", "1.10"),
        ("1E+3", "1E+3"), ("123456789012345678901234567890", "123456789012345678901234567890"),
        ("'1'", #""1""#), ("!!str true", #""true""#), ("!!int '7'", "7"), ("! 7", #""7""#), ("!Ref x", #""x""#),
        (#""a\/b\0""#, #""a/b\u0000""#), (#""é\ud83d\ude00\uD83D\uDE00""#, #""é😀😀""#),
    ])
    func scalarsFollowTheCoreSchema(yaml: String, json: String) throws {
        #expect(try read("k: \(yaml)\n")["k"].text() == json)
    }

    @Test(arguments: [
        ("200: a\nno: b\ntrue: c\n1.0: d", #"{"200":"a","no":"b","true":"c","1.0":"d"}"#),
        ("a: &x 1\nb: *x\nc: &x 2\nd: *x", #"{"a":1,"b":1,"c":2,"d":2}"#),
        ("a: &x [&x 1]\nb: *x", #"{"a":[1],"b":1}"#),
        ("a: &x 200\n*x : ok", #"{"a":200,"200":"ok"}"#),
        ("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", #"{"a":{"p":1,"q":2},"b":{"p":1,"q":3}}"#),
        ("b: {q: 3, <<: [{p: 1, q: 2}, {p: 0, r: 4}]}", #"{"b":{"q":3,"p":1,"r":4}}"#),
        ("a: &a {p: 1}\nb: &b {<<: *a}\nc: {<<: *b}", #"{"a":{"p":1},"b":{"p":1},"c":{"p":1}}"#),
        ("'<<': 1", #"{"<<":1}"#), ("{a: [1, b], c}", #"{"a":[1,"b"],"c":null}"#),
        ("%YAML 1.2\n---\na: 1\n...\n---\n", #"{"a":1}"#),
        ("a: 1\n\t\nb: 2\n \t# note\nc:\n-\t3\n", #"{"a":1,"b":2,"c":[3]}"#),
    ])
    func structuresAreReadAsYAML12WithMergeKeys(yaml: String, json: String) throws {
        #expect(try read(yaml).text() == json)
    }

    @Test(arguments: [
        ("|\n  \tcode\n  text\n", "\tcode\ntext\n"), (">\n  \tcode\n  a\n  b\n", "\tcode\na b\n"),
        ("|-\n\n  \t\n  text\n", "\n\t\ntext"), ("|\n  a\n  \tb\n", "a\n\tb\n"), ("|\n  a\n\t\n  b\n", "a\n\nb\n"),
        ("|\r\n  \ta\r\n  b\r\n", "\ta\nb\n"), ("|\n  a\u{2028}b\n", "a\u{2028}b\n"),
        (">\n  a\u{2029}\n  b\u{85}c\n", "a\u{2029} b\u{85}c\n"), ("a\u{2028} b\n", "a\u{2028} b"),
        ("\"a\u{92}\u{7F}\u{FFFE}\u{E000}\"\n", "a\u{92}\u{7F}\u{FFFE}\u{E000}"),
    ])
    func tabsAndUnicodeSeparatorsAreOnlyText(scalar: String, text: String) throws {
        let json = try read("k: \(scalar)next: 1\n")
        #expect(json["k"].string == text)
        #expect(json["next"].int == 1)
    }

    @Test(arguments: [
        ("a: 1\nb: [1\nc: 2", "line 3"), ("a:\n\tb: 1", "line 2"), ("a: *x", "*x has no anchor"),
        ("a: &x [*x]", "inside its own anchor"), ("a: 1\n---\nb: 2", "second document"),
        ("a: {{b}}", "a key is a list or a mapping"), ("<<: 1", "<< takes a mapping"),
        ("a: |\n  \tx\nb: ]", "line 3, column 4"), ("a: 1\nb: \u{1}", "line 2, column 4"),
        ("a:\n  b: |\n \tx\n  c: 1", "line 3"), (#"a: "\ud83d""#, "escape"),
    ])
    func flawsAreNamedWithTheirPlace(yaml: String, words: String) throws {
        let error = try failure { try read(yaml) }
        #expect(error.kind == .malformed)
        #expect(error.description.contains(words))
    }

    @Test func aliasesCountTowardsTheSizeLimit() throws {
        let levels = (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1), *a\($0 - 1)]\n" }
        let error = try failure { try read("a0: &a0 laugh\n" + levels.joined()) }
        #expect(error.kind == .limit && error.description.contains("256 MB"))

        let small = "a: &a [1, {b: 2}]\nc: *a"
        let size = try read(small).data.count
        #expect(try read(small, limits: DescriptionLimits(maxSize: size)).count == 2)
        #expect(try failure { try read(small, limits: DescriptionLimits(maxSize: size - 1)) }.kind == .limit)
    }

    @Test(arguments: ["k: ", "{\"k\": "]) func depthStopsAt512(opening: String) throws {
        func nested(_ depth: Int) -> String {
            opening + String(repeating: "[", count: depth - 1) + String(repeating: "]", count: depth - 1)
                + (opening.hasPrefix("{") ? "}" : "")
        }
        #expect(try read(nested(512)).count == 1)
        for depth in [513, 100_000] {
            let error = try failure { try read(nested(depth)) }
            #expect(error.kind == .limit && error.description.contains("512"))
        }
    }

    @Test(arguments: [
        ("```yaml\na: 1\n```", "Markdown fence"), ("// note\n{\n  \"a\": 1\n}", "// comment"),
        ("a:\n\tb: 1", "with a tab"), ("a:\u{A0}1\nb: 2", "no-break space"),
    ])
    func aSlipOfEditingIsNamed(text: String, cause: String) throws {
        #expect(try failure { try read(text) }.description.contains(cause))
    }

    @Test func aliasesCountTowardsTheDepthLimit() throws {
        let levels = (1...600).map { "a\($0): &a\($0) [*a\($0 - 1)]\n" }
        #expect(try failure { try read("a0: &a0 1\n" + levels.joined()) }.description.contains("512"))
    }

    @Test(arguments: 0..<4) func anyValueSurvivesBeingWrittenAsYAML(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        func value(_ depth: Int) -> JSON {
            switch Int.random(in: 0..<(depth < 4 ? 6 : 4), using: &random) {
            case 0: [JSON.null, true, false].randomElement(using: &random) ?? .null
            case 1: JSON(Int.random(in: .min ... .max, using: &random))
            case 2: JSON(Double.random(in: -1e9...1e9, using: &random))
            case 3: JSON(random.awkwardText() + (Bool.random(using: &random) ? "\u{2028}\u{85} " : ""))
            case 4: JSON((0..<Int.random(in: 0..<4, using: &random)).map { _ in value(depth + 1) })
            default:
                JSON(
                    members: (0..<Int.random(in: 0..<4, using: &random)).map {
                        ("\($0)\(random.awkwardText())", value(depth + 1))
                    })
            }
        }
        func block(_ json: JSON, _ indent: String) -> String {
            guard json.count > 0 else { return " \(json.text())\n" }
            let lines = json.members.map { (JSON($0.key).text() + ":", $0.value) } + json.elements.map { ("-", $0) }
            return "\n" + lines.map { indent + $0 + block($1, indent + "  ") }.joined()
        }
        for _ in 0..<100 {
            let json: JSON = ["k": value(0)]
            #expect(try read(block(json, "")) == json)
            #expect(try read("k: " + json["k"].text()) == json)
        }
    }
}
