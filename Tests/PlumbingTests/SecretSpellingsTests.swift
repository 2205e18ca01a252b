import Foundation
import LibrettoPlumbing
import Testing

struct SecretSpellingsTests {
    @Test(arguments: [
        "a/b é&", #"a\/b é&"#, #"a/b \u00e9&"#, "a%2Fb%20%C3%A9%26", "a%2Fb+%C3%A9%26", "a/b é&amp;", "YS9iIMOpJg==",
    ])
    func aSecretIsKnownHoweverItIsEscaped(spelling: String) {
        #expect(SecretSpellings.of("a/b é&").contains(spelling))
    }

    @Test func aVeryShortOneIsNotSearchedFor() {
        #expect(SecretSpellings.of("200") == [] && SecretSpellings.of("2000").contains("2000"))
    }

    @Test(arguments: ["", "a", "ab"], ["", ":", ":x"])
    func aSecretIsFoundAnywhereInBase64(before: String, after: String) {
        let text = Data((before + "Hunter2pass" + after).utf8).base64EncodedString()
        #expect(Needles(SecretSpellings.of("Hunter2pass")).replace(in: text, with: "").count <= 7)
    }
}
