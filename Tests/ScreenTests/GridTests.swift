import ExplorerScreen
import TestSupport
import Testing

@Suite struct GridTests {
    @Test(arguments: [
        ("plain", "plain"), ("\u{1B}[31m", "␛[31m"), ("a\nb\tc\0", "a␊b␉c␀"), ("\u{7F}", "␡"),
        ("\u{9B}2J", "<U+009B>2J"), ("a\u{202E}b\u{2066}", "a<U+202E>b<U+2066>"), ("日本é😀", "日本é😀"),
    ])
    func controlCharactersBecomeVisible(text: String, expected: String) { #expect(text.visible() == expected) }

    @Test func lineBreaksCanBeKeptButNotALoneCarriageReturn() {
        #expect("a\r\nb\n\tc\rd\u{07}".visible(keepingLineBreaks: true) == "a\r\nb\n\tc␍d␇")
    }

    @Test(arguments: [("abc", 3), ("日本", 4), ("e\u{301}", 1), ("😀", 2), ("ｱ", 1), ("한", 2), ("\u{9B}", 8)])
    func columnsFollowTheTerminal(text: String, columns: Int) { #expect(text.columns == columns) }

    @Test func textIsCutBetweenWideCharacters() {
        #expect("日本語です".fitted(to: 6) == "日本… ")
        #expect("12".fitted(to: 4, alignedRight: true) == "  12")
        #expect((Line("ab") + Line("cd", .plain.bold)).truncated(to: 2).text == "a…")
        #expect(Line("日本語").dropping(columns: 3).text == " 語")
    }

    @Test func coveringHalfOfAWideCharacterBlanksTheOtherHalf() {
        var grid = Grid(size: Size(width: 6, height: 1))
        grid.draw("日本語", in: grid.bounds)
        grid.draw("ab", in: Rect(x: 1, width: 2, height: 1))
        #expect(grid.lines == [" ab 語"])
    }

    @Test func wrappingBreaksAtSpacesAndKeepsIndentation() {
        #expect(Line("  one two three\n\nx").wrapped(to: 9).map(\.text) == ["  one two", "  three", "", "x"])
        #expect(Line("abcdefgh").wrapped(to: 3).map(\.text) == ["abc", "def", "gh"])
    }

    @Test func nothingDrawnLeavesAControlCharacterOrAnOverlongRow() {
        var random = SeededGenerator(seed: 1)
        var grid = Grid(size: Size(width: 12, height: 3))
        for _ in 0..<500 {
            let numbers = (0..<3).map { _ in Int.random(in: -3...14, using: &random) }
            let text = random.awkwardText()
            grid.draw(Line(text), in: Rect(x: numbers[0], y: numbers[1] % 4, width: numbers[2], height: 1))
            #expect(grid.lines.allSatisfy { $0.visible() == $0 && $0.columns <= 12 })
            #expect(Line(text).wrapped(to: 5).allSatisfy { $0.columns <= 5 })
        }
    }
}
