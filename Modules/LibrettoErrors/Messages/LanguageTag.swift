import LibrettoCore

/// Language tags such as `pt-BR`, from the user's settings.
package enum LanguageTag {
    /// The user's languages, best first. Never empty.
    package static var preferred: [String] {
        #if canImport(Darwin)
        Locale.preferredLanguages.isEmpty ? ["en"] : Locale.preferredLanguages
        #else
        preferred(in: ProcessInfo.processInfo.environment)
        #endif
    }

    static func preferred(in environment: [String: String]) -> [String] {
        let value = ["LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG"].compactMap { environment[$0] }.first { !$0.isEmpty }
        let tags = (value ?? "").split(separator: ":").map { tag(ofLocale: String($0)) }.filter { tag in
            !tag.isEmpty && tag.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        }
        return tags.isEmpty ? ["en"] : tags
    }

    /// `pt_BR.UTF-8` gives `pt-br` and then `pt`.
    static func candidates(for language: String) -> [String] {
        let subtags = tag(ofLocale: language).lowercased().split(separator: "-")
        return subtags.indices.reversed().map { subtags[...$0].joined(separator: "-") }
    }

    private static func tag(ofLocale locale: String) -> String {
        let name = String(locale.prefix { $0 != "." && $0 != "@" }.map { $0 == "_" ? "-" : $0 })
        return name == "C" || name == "POSIX" ? "en" : name
    }
}
