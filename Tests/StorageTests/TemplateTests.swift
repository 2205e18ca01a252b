import ExplorerRequest
import TestSupport
import Testing

@Suite struct TemplateTests {
    @Test(arguments: [
        ("a${B}c", "a<B>c"), ("$${B}", "${B}"), ("$$${B}", "$<B>"), ("$B ${} ${a b} ${B $$", "$B ${} ${a b} ${B $$"),
        ("${${B}}${C_1}\u{301}", "${<B>}<C_1>\u{301}"),
    ])
    func referencesAreFilledAndDoubledDollarsAreText(text: String, filled: String) throws {
        #expect(try Template(typed: text).filled(from: ["B": "<B>", "C_1": "<C_1>"]) == filled)
    }

    @Test func anyTextCanBeWrittenLiterally() {
        var random = SeededGenerator(seed: 4)
        for _ in 0..<500 {
            let text = (0..<12).compactMap { _ in ["$", "$", "{", "}", "A", "${A}", "é"].randomElement(using: &random) }
                .joined()
            #expect(Template(typed: Template.literal(text)).literals == [text])
        }
    }
}
