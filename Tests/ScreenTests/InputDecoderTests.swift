import ExplorerScreen
import TestSupport
import Testing

@Suite struct InputDecoderTests {
    static let cases: [(String, [Input])] = [
        ("j\r\t\u{7F}\u{04}", [.key("j"), .key(.enter), .key(.tab), .key(.backspace), .key(.control("d"))]),
        ("\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{1B}[Z", [.key(.up), .key(.down), .key(.right), .key(.backTab)]),
        ("\u{1B}[3~\u{1B}[6~\u{1B}[1~\u{1B}[F", [.key(.delete), .key(.pageDown), .key(.home), .key(.end)]),
        ("é日😀", [.key("é"), .key("日"), .key("😀")]),
        ("\u{1B}\u{1B}q", [.key(.escape), .key(.escape), .key("q")]),
        ("\u{1B}[200~q\r\n\u{1B}[A\rx\u{1B}[201~j", [.paste("q\n\u{1B}[A\nx"), .key("j")]),
        (
            "\u{1B}[<65;3;4M\u{1B}[<0;1;2M\u{1B}[<0;1;2m",
            [.scroll(1, at: Point(x: 2, y: 3)), .click(Point(x: 0, y: 1))]
        ),
        ("\u{1B}[M`!\"", [.scroll(-1, at: Point(x: 0, y: 1))]),
        ("\u{1B}[15~\u{1B}[[A\u{1B}OP\u{1B}[?1;2q", []),
    ]

    @Test(arguments: cases)
    func bytesMeanTheSameHoweverTheyAreSplit(text: String, expected: [Input]) {
        var decoder = InputDecoder()
        #expect(decoder.feed(text.utf8) == expected)
        #expect(text.utf8.flatMap { decoder.feed([$0]) } == expected)
    }

    @Test func aLoneEscapeWaitsForTime() {
        var decoder = InputDecoder()
        #expect(decoder.feed([0x1B]).isEmpty)
        #expect(decoder.isUndecided)
        #expect(decoder.flush() == [.key(.escape)])
    }

    @Test func theDecoderRecoversFromNoise() {
        var random = SeededGenerator(seed: 2)
        let pool = Array("\u{1B}\u{1B}[[O<;M~0192A".utf8) + [0xC3, 0xE6, 0xF0, 0xFF, 0x80, 0]
        var decoder = InputDecoder()
        for _ in 0..<500 {
            _ = decoder.feed((0..<20).compactMap { _ in pool.randomElement(using: &random) })
            _ = decoder.flush()
            #expect(decoder.feed("q".utf8) == [.key("q")])
        }
    }
}
