import Foundation
import LibrettoCore
import Testing

@testable import LibrettoErrors

struct MessageTests {
    static let languages = ["en", "es", "de", "fr", "pt", "ja", "zh"]
    static let kinds: Set<NetworkError.Kind> = Set((300..<600).map(NetworkError.Kind.init(status:))).union([
        .offline, .nameLookup, .refused, .tls, .timeout, .connectionLost, .invalidResponse, .redirect, .tooLarge,
        .encoding, .decoding, .file, .paging, .rejected, .other,
    ])

    @Test func everyKindHasItsOwnWordsAndASuggestionInSevenLanguages() {
        for kind in Self.kinds {
            let messages = Self.languages.map { MessageCatalog()[kind, language: $0] }
            #expect(Set(messages.map(\.text)).count == 7, "\(kind)")
            #expect(Set(messages.compactMap(\.suggestion)).count == 7, "\(kind)")
            #expect(kind == .other || messages[0] != MessageCatalog()[.other, language: "en"], "\(kind)")
        }
    }

    @Test(arguments: languages)
    func aTranslationTellsApartWhatEnglishDoes(language: String) {
        func count(_ language: String) -> Int {
            Set(Self.kinds.map { NetworkError($0).message(language: language) }).count
        }
        #expect(count(language) == 25)
    }

    @Test(arguments: [("pt-BR", "pt"), ("de_AT.UTF-8", "de"), ("ZH-Hans-CN", "zh"), ("xx", "en"), ("", "en")])
    func aLanguageFallsBackToItsBaseAndThenToEnglish(asked: String, given: String) {
        #expect(NetworkError(.offline).message(language: asked) == NetworkError(.offline).message(language: given))
    }

    @Test(arguments: [
        (["LANG": "de_DE.UTF-8"], ["de-DE"]), (["LC_ALL": "fr_FR@euro", "LANG": "de"], ["fr-FR"]),
        (["LC_ALL": "", "LC_MESSAGES": "ja_JP", "LANG": "de"], ["ja-JP"]),
        (["LANGUAGE": "it:es", "LANG": "de"], ["it", "es"]), (["LANG": "C.UTF-8"], ["en"]), ([:], ["en"]),
        (["LANG": "de\r\nX: 1"], ["en"]),
    ])
    func theUsersLanguagesComeFromTheEnvironment(environment: [String: String], expected: [String]) {
        #expect(LanguageTag.preferred(in: environment) == expected)
    }

    @Test func anAppReplacesMessagesAndAddsLanguagesAndKinds() {
        let quota = NetworkError.Kind(rawValue: "quota")
        var catalog = MessageCatalog()
        catalog[.offline, language: "it"] = ErrorMessage("Sei offline.")
        catalog[.offline, language: "pt-BR"] = ErrorMessage("Sem internet.")
        catalog[quota, language: "en"] = ErrorMessage("Out of credit.")
        #expect(catalog[.offline, language: "pt_BR"].text == "Sem internet.")
        #expect(catalog[.offline, language: "pt-PT"] == MessageCatalog()[.offline, language: "pt"])
        #expect(catalog[quota, language: "en-GB"].text == "Out of credit.")
        catalog.preferredLanguages = ["it", "es"]
        #expect(catalog.message(for: .offline).text == "Sei offline.")
        #expect(catalog.message(for: .timeout) == MessageCatalog()[.timeout, language: "es"])
    }

    @Test func anErrorOfUnknownTypeShowsTheSharedCatalogsMessage() {
        // A kind that no other test uses, since the shared catalog belongs to the whole process.
        let kind = NetworkError.Kind(rawValue: "MessageTests")
        MessageCatalog.shared[kind, language: LanguageTag.preferred[0]] = ErrorMessage("Ours.", suggestion: "Wait.")
        let error: any Error = NetworkError(kind, "For developers.")
        #expect(error.localizedDescription == "Ours.")
        #expect((error as? any LocalizedError)?.recoverySuggestion == "Wait.")
    }
}
