import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

struct StreamParserTests {
    /// Each record as `id|name|data`.
    private func read(_ pieces: [Data], as format: StreamFormat = .events, limit: Int = 1 << 20) throws -> [String] {
        var parser = StreamParser(format, limit: limit)
        var found: [String] = []
        for piece in pieces + [nil] {
            if let piece { parser.append(piece) } else { parser.finish() }
            while let record = try parser.next() {
                found.append("\(record.id ?? "-")|\(record.name)|\(String(decoding: record.data, as: UTF8.self))")
            }
        }
        return found
    }

    private func cut(_ data: Data, using generator: inout SeededGenerator) -> [Data] {
        let longest = [1, 3, 40].randomElement(using: &generator)!
        var rest = data[...]
        var pieces: [Data] = []
        while !rest.isEmpty {
            pieces.append(rest.prefix(Int.random(in: 0...longest, using: &generator)))
            rest = rest.dropFirst(pieces[pieces.count - 1].count)
        }
        return pieces
    }

    @Test(arguments: [
        ("data: a\ndata: b\n\n", ["-|message|a\nb"]),
        ("data:a\r\rdata:  b\r\n\r\ndata: c\n\r", ["-|message|a", "-|message| b", "-|message|c"]),
        ("data\n\ndata\ndata\n\ndata:", ["-|message|", "-|message|\n"]),
        (": hello\n\nevent: lost\n\ndata: a\n\n", ["-|message|a"]),
        ("event: x\nevent: y\ndata: a: b\n\ndata: c\n\n", ["-|y|a: b", "-|message|c"]),
        ("id: 1\ndata: a\n\ndata: b\n\nid\ndata: c\n\n", ["1|message|a", "1|message|b", "-|message|c"]),
        ("id: 1\n\nid: a\0b\ndata: a\n\n", ["1|message|a"]),
        ("Data: a\ndata : b\n data: c\ndatum: d\ndata2\n\n", []),
        ("\u{FEFF}data: a\n\n\u{FEFF}data: b\n\n", ["-|message|a"]),
        ("\u{FEFF}\u{FEFF}data: a\n\n", []),
        ("data: a\u{2028}b\u{85}\n\ndata: cut\n", ["-|message|a\u{2028}b\u{85}"]),
    ])
    func eventsFollowTheStandard(text: String, expected: [String]) throws {
        #expect(try read([Data(text.utf8)]) == expected)
        #expect(try read(text.utf8.map { Data([$0]) }) == expected)
    }

    @Test(arguments: [
        ("250", Duration.milliseconds(250)), ("1x", nil), ("+1", nil), ("", nil), (" 1", nil),
        (String(repeating: "9", count: 30), .seconds(1_000_000_000)),
    ])
    func retryTakesOnlyDigits(value: String, expected: Duration?) throws {
        var parser = StreamParser(.events, limit: 100)
        parser.append(Data("retry: \(value)\n".utf8))
        #expect(try parser.next() == nil && parser.reconnectionTime == expected)
    }

    @Test func theIDOfACutEventIsNotAskedFor() throws {
        var parser = StreamParser(.events, limit: 100)
        parser.append(Data("id: 1\n\nid: 2\nevent: x\ndata: a\nda".utf8))
        #expect(try parser.next() == nil && parser.isInsideEvent && parser.lastEventID == "1")
        parser.restart()
        parser.append(Data("data: b\n\n".utf8))
        let record = try #require(try parser.next())
        #expect(record.id == "1" && record.name == "message" && record.data == Data("b".utf8))
    }

    @Test(arguments: ["data: 123456789012345", "data: 123456789012345\n\n", "data: 1234567890\ndata: 1234567890\n"])
    func anEventPastTheLimitIsNamed(text: String) {
        let error = #expect(throws: StreamRecordTooLarge.self) {
            try read([Data("data: a\n\n\(text)".utf8)], limit: 20)
        }
        #expect(error?.description.contains("event 2 is larger") == true)
    }

    @Test(arguments: 0..<4 as Range<UInt64>) func aStreamCutAtRandomBytesGivesTheSameRecords(seed: UInt64) throws {
        var generator = SeededGenerator(seed: seed)
        func word() -> String {
            String(String.UnicodeScalarView(generator.awkwardText().unicodeScalars.filter { $0 != "\r" && $0 != "\n" }))
        }
        for _ in 0..<50 {
            var lines: [String] = []
            var expected: [(text: String, endLine: Int)] = []
            var id = "-"
            for _ in 0..<8 {
                let name = Bool.random(using: &generator) ? "e" + word() : "message"
                let data = (0...Int.random(in: 0...2, using: &generator)).map { _ in word() }
                if Bool.random(using: &generator) { id = "i" + word() }
                lines += [":" + word()] + data.map { "data: " + $0 } + ["event:" + name]
                lines += (id == "-" ? [] : ["id: " + id]) + [""]
                expected.append(("\(id)|\(name)|\(data.joined(separator: "\n"))", lines.count - 1))
            }
            var bytes = Bool.random(using: &generator) ? Data([0xEF, 0xBB, 0xBF]) : Data()
            var ends: [Int] = []
            for line in lines {
                // After a CR, a lone LF would be the rest of that line's ending.
                let endings = line.isEmpty && bytes.last == 0x0D ? ["\r", "\r\n"] : ["\n", "\r", "\r\n"]
                ends.append(bytes.count + line.utf8.count + 1)
                bytes += Data(line.utf8) + Data(endings.randomElement(using: &generator)!.utf8)
            }
            #expect(try read(cut(bytes, using: &generator)) == expected.map(\.text))
            let length = Int.random(in: 0...bytes.count, using: &generator)
            let whole = expected.filter { ends[$0.endLine] <= length }.map(\.text)
            #expect(try read(cut(bytes.prefix(length), using: &generator)) == whole)

            let rows = (0..<8).map { _ in "r" + word() }
            let text = rows.dropFirst().reduce(rows[0]) {
                $0 + ["\n", "\r\n", "\n \n"].randomElement(using: &generator)! + $1
            }
            #expect(try read(cut(Data(text.utf8), using: &generator), as: .jsonLines) == rows.map { "-|message|" + $0 })
        }
    }
}
