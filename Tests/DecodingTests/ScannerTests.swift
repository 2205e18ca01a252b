import Foundation
import LibrettoCore
import LibrettoDecoding
import TestSupport
import Testing

struct ScannerTests {
    @Test(.enabled(if: Project.corpus != nil))
    func theConformanceCorpusIsJudgedRightly() throws {
        let folder = try #require(Project.corpus).appending(path: "json-conformance")
        let names = try FileManager.default.contentsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(".json") }
        #expect(names.count > 250)
        for name in names {
            let body = try Data(contentsOf: folder.appending(path: name))
            let json = try? JSON(parsing: body)
            #expect((json != nil) == name.hasPrefix("y_"), "\(name)")
            #expect((try? FastJSONParser().decode(JSON.self, from: body)) == json, "\(name)")
            if let json { #expect(try JSON(parsing: json.text(indented: true)) == json, "\(name)") }
        }
    }

    @Test(arguments: [
        ("", "line 1, column 1: expected a value, but the text ends."),
        ("{\n  \"a\": 1,\n  \"b\" 2\n}", "line 3, column 7: expected ':'."),
        ("{\"é日😀\": tru}", "line 1, column 9: expected a value."),
        ("[1,\r\n2,]", "line 2, column 3: expected a value."),
        ("{\"a\":1,}", "line 1, column 8: expected a key in double quotes."),
        ("[1 2]", "line 1, column 4: expected ',' or ']'."),
        ("{\"a\":1]", "line 1, column 7: expected ',' or '}'."),
        ("[01]", "line 1, column 3: expected ',' or ']'."),
        ("[1.]", "line 1, column 4: expected a digit."),
        ("[NaN]", "line 1, column 2: expected a value."),
        ("{} {}", "line 1, column 4: more text follows the value."),
        ("\"abc", "line 1, column 5: expected a closing quote, but the text ends."),
        ("\"a\tb\"", "line 1, column 3: a string holds a control character that is not escaped."),
        ("\"a\\x\"", "line 1, column 3: a string holds a malformed escape."),
    ])
    func malformedTextGetsItsLineAndColumn(text: String, expected: String) {
        #expect(Refusal { try JSON(parsing: text) }?.reason == "The text is not valid JSON at " + expected)
    }

    @Test(arguments: [Parser.fast, .foundation])
    func bothParsersSayWhereTheTextIsMalformed(parser: Parser) {
        #expect(Refusal { try parser.decode([Int].self, "[1,\n 2 3]") }?.reason.contains("line 2, column 4") == true)
    }

    @Test func aStringIsAcceptedExactlyWhenItIsUTF8() {
        var random = SeededGenerator(seed: 7)
        let pool: [UInt8] = [0x61, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5]
        for _ in 0..<20_000 {
            let padding = [UInt8](repeating: 0x61, count: random.number(0...17))
            let content = padding + random.list(upTo: 4) { pool[$0.number(0...pool.count - 1)] }
            let body = [0x22] + content + [0x22] + [UInt8](repeating: 0x20, count: random.number(0...17))
            #expect((try? JSON(parsing: Data(body)))?.string == String(validating: content, as: UTF8.self))
        }
    }

    /// Strings are made from the scanner's word alone, so a fault must be found at every place in a block.
    @Test func longTextIsReadOrRefusedAtItsFirstFault() {
        var random = SeededGenerator(seed: 8)
        let scalars: [UInt32] = [0x61, 0x7F, 0x80, 0x7FF, 0x800, 0x65E5, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF]
        let strays: [UInt8] = [
            0x61, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5,
        ]
        for _ in 0..<20_000 {
            let text = random.list(upTo: 24) { Unicode.Scalar(scalars[$0.number(0...scalars.count - 1)]) ?? " " }
            var content = Array(String(String.UnicodeScalarView(text)).utf8) + [0x61]
            for _ in 0..<random.number(0...2) {
                content[random.number(0...content.count - 1)] = strays[random.number(0...strays.count - 1)]
            }
            let body = Data([0x5B, 0x22] + content + [0x22, 0x5D] + repeatElement(0x20, count: random.number(0...17)))
            if let expected = String(validating: content, as: UTF8.self) {
                let found = try? JSON(parsing: body)[0].string
                #expect(found.map { Array($0.utf16) } == Array(expected.utf16))
            } else {
                let sound = String(decoding: content, as: UTF8.self).unicodeScalars.prefix { $0 != "\u{FFFD}" }
                let reason = Refusal { try JSON(parsing: body) }?.reason
                #expect(reason?.contains("column \(sound.count + 3): the bytes are not UTF-8") == true)
            }
        }
    }

    @Test(arguments: ["\\n": "\n", "\\u00e9": "é", "\\ud83d\\ude00": "😀", "é\\t": "é\t"])
    func anEscapeIsResolvedAtEveryPlace(written: String, meant: String) throws {
        for before in 0..<40 {
            let (head, tail) = (String(repeating: "a", count: before), String(repeating: "b", count: 40 - before))
            let found = try JSON(parsing: "\"\(head + written + tail)\"").string
            #expect(found.map { Array($0.utf16) } == Array((head + meant + tail).utf16))
        }
    }

    @Test func everyKeyFindsItsFirstValueWhateverOtherObjectsHold() throws {
        var random = SeededGenerator(seed: 9)
        // Many of these have one fingerprint.
        let keys = (0..<400).map { "k" + String($0, radix: 4) + "z" }
        let objects = (0..<300).map { _ in random.list(upTo: 70) { keys[$0.number(0...keys.count - 1)] } }
        let texts = objects.map { "{" + $0.enumerated().map { "\"\($1)\":\($0)" }.joined(separator: ",") + "}" }
        let json = try JSON(parsing: "[" + texts.joined(separator: ",") + "]")
        for (names, object) in zip(objects, json.elements) {
            #expect(object.count == Set(names).count)
            #expect(keys.map { object[$0].int } == keys.map(names.firstIndex))
        }
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
    func everyUnicodeEncodingGivesTheSameValue(encoding: String.Encoding) throws {
        for mark in ["", "\u{FEFF}"] {
            let body = try #require((mark + #"{"name":"café 😀"}"#).data(using: encoding))
            for parser in [Parser.fast, .foundation] {
                #expect(try parser.value.decode([String: String].self, from: body) == ["name": "café 😀"])
            }
            #expect(Refusal { try JSON(parsing: body.dropLast()) }?.description == "dataCorrupted /")
        }
    }

    @Test func aSliceOfDataIsReadFromItsOwnStartAndOutlivesChangesToTheOriginal() throws {
        var data = Data(("xx[\"" + String(repeating: "a", count: 60) + "\"]yy").utf8)
        let json = try JSON(parsing: data.dropFirst(2).dropLast(2))
        data.resetBytes(in: 0..<data.count)
        #expect(json[0].string == String(repeating: "a", count: 60))
        #expect(json.data.startIndex == 0)
    }

    @Test func aDenseDocumentOutgrowsTheFirstIndex() throws {
        let json = try JSON(parsing: "[" + (0..<20_000).map { "[\($0 % 10),{}]" }.joined(separator: ",") + "]")
        #expect(json.elements.map { $0[0].int } == (0..<20_000).map { $0 % 10 })
    }
}
