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
