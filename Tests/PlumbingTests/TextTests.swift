import LibrettoPlumbing
import TestSupport
import Testing

struct TextTests {
    @Test func escapingThenUnescapingGivesTheTextBack() {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<200 {
            let text = random.awkwardText() + "%41%zz+%"
            let escaped = PercentEncoding.strict.escape(text)
            #expect(escaped.utf8.allSatisfy { PercentEncoding.isUnreserved($0) || $0 == UInt8(ascii: "%") })
            #expect(PercentEncoding.unescape(escaped) == text && PercentEncoding.unescapeExactly(escaped) == text)
            let repaired = PercentEncoding.literal.escape(text)
            #expect(PercentEncoding.literal.escape(repaired) == repaired && repaired.hasSuffix("%41%25zz+%25"))
        }
        #expect(PercentEncoding.unescapeExactly("%E9") == nil)
    }

    @Test func piecesJoinIntoTheText() {
        var random = SeededGenerator(seed: 2)
        for delimiter in ["&", "://", "é"] {
            let parts =
                (0..<20).map { _ in random.awkwardText().replacingScalars(delimiter, with: "-") } + ["\u{301}", ""]
            let text = parts.joined(separator: delimiter)
            #expect(text.pieces(between: delimiter) == parts)
            #expect(text.cut(at: delimiter) == (parts[0], parts.dropFirst().joined(separator: delimiter)))
        }
        #expect(" \t\u{301}a b\r\n".trimmed == "\u{301}a b" && " ".trimmed == "" && "".cut(at: "=") == ("", nil))
    }

    @Test func needlesFindWhatAPlainSearchFinds() {
        var random = SeededGenerator(seed: 3)
        func word(_ length: ClosedRange<Int>) -> [UInt8] {
            (0..<Int.random(in: length, using: &random)).map { _ in .random(in: 0x61...0x63, using: &random) }
        }
        for _ in 0..<200 {
            let (texts, haystack) = ((0..<8).map { _ in word(1...5) }, word(0...30))
            var expected: [Range<Int>] = []
            for start in haystack.indices where start >= expected.last?.upperBound ?? 0 {
                guard let length = texts.filter(haystack[start...].starts).map(\.count).max() else { continue }
                expected.append(start..<start + length)
            }
            #expect(Needles(texts.map { String(decoding: $0, as: UTF8.self) }).ranges(in: haystack) == expected)
        }
    }

    @Test(arguments: [(512, "512 B", "512 bytes"), (1536, "1.5 KB", "1536 bytes"), (256 << 20, "256.0 MB", "256 MB")])
    func sizesAreInPowersOf1024(bytes: Int, rounded: String, exact: String) {
        #expect(
            ByteSize.rounded(bytes) == rounded && ByteSize.exact(bytes) == exact && ByteSize.parse(rounded) == bytes)
    }

    @Test(
        arguments: [
            ([0x93, 0xFA, 0x96, 0x7B], "shift_jis", "日本"), ([0xE4, 0xE0], "windows-1251", "да"),
            ([0x80], "latin1", "€"),
            ([0xE9, 0x81], "iso-8859-1", "é\u{81}"), ([0xFF, 0xFE, 0x61, 0], "utf-8", "a"), ([0, 0x61], "utf-16", "a"),
            ([0x61], "unheard-of", "a"), ([0xE9], "unheard-of", nil), ([0xE9], nil, nil),
            ([0xFF], "utf-8//ignore", nil),
            ([0x93], "shift_jis", nil), ([0x5C, 0x7E, 0x87, 0x40], "shift_jis", "\\~①"), ([0xE9, 0x46], "gb2312", "镕"),
        ] as [([UInt8], String?, String?)])
    func aBodyIsReadInItsCharset(bytes: [UInt8], charset: String?, text: String?) {
        #expect(TextEncoding.text(of: Data(bytes), charset: charset) == text)
    }
}
