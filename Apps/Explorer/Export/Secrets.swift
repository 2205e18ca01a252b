import Libretto
import LibrettoPlumbing

/// Decides which values of a request are secrets, and gives each an environment variable to stand for it.
struct Secrets {
    /// Named like secrets or as random as one, yet without them the request is another request.
    private static let plainEndings: [String] = [
        "pagetoken", "nexttoken", "skiptoken", "continuationtoken", "paginationtoken", "idempotencykey", "sortkey",
        "maxtokens",
    ]
    private static let identifierEndings: [String] = [
        "id", "ids", "cursor", "after", "before", "next", "continue", "page", "pageinfo", "sha", "ref", "hash", "match",
        "type",
    ]

    private let declared: Set<String>
    private let preferred: [String: String]
    private(set) var variables: [(name: String, value: String)] = []

    /// A secret that one of the `environment` variables holds keeps that variable's name.
    init(declared: Set<String> = [], environment: [String: String] = [:]) {
        self.declared = Set(declared.map { $0.lowercased() })
        preferred = environment.filter { name, value in
            !value.isEmpty && name.utf8.first?.isDigit == false
                && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == 0x5F }
        }
    }

    func isSecret(name: String, value: String) -> Bool {
        guard !value.isEmpty else { return false }
        if isSecret(name: name) || isKnown(in: value) { return true }
        let plain = name.words.joined().lowercased()
        guard !(Self.plainEndings + Self.identifierEndings).contains(where: plain.hasSuffix) else { return false }
        let probe = "v=" + String(decoding: value.utf8.map { $0.isAlphanumeric ? $0 : 0x2D }, as: UTF8.self)
        return Redactor().text(probe) != probe
    }

    func isSecret(name: String, inBody: Bool = false) -> Bool {
        if declared.contains(name.lowercased()) { return true }
        let plain = name.words.joined().lowercased()
        // In a JSON body, `code` is far more often a product's or a country's than an OAuth one.
        if Self.plainEndings.contains(where: plain.hasSuffix) || (inBody && plain == "code") { return false }
        return Redactor().isSecret(name: name)
    }

    /// Whether `text` holds a secret that is known by its value. A short one would match mere words.
    func isKnown(in text: String) -> Bool {
        (variables.map(\.value) + preferred.values).contains { $0.utf8.count >= 8 && text.cut(at: $0).tail != nil }
    }

    /// Gives a variable to each of the environment's secrets that `text` holds.
    mutating func find(in text: String) {
        for (name, value) in preferred.sorted(by: <) where value.utf8.count >= 8 && text.cut(at: value).tail != nil {
            _ = variable(for: name, holding: value)
        }
    }

    mutating func variable(for name: String, holding value: String) -> String {
        let stem = preferred.filter { $0.value == value }.keys.min() ?? Self.variableName(for: name)
        var (candidate, number) = (stem, 1)
        while let taken = variables.first(where: { $0.name == candidate }) {
            if taken.value.utf8.elementsEqual(value.utf8) { return candidate }
            number += 1
            candidate = "\(stem)_\(number)"
        }
        variables.append((candidate, value))
        return candidate
    }

    /// The prefix keeps `pwd` and `username` from meaning the shell's own variables.
    static func variableName(for name: String) -> String {
        let words = name.words.filter { $0.utf8.allSatisfy(\.isAlphanumeric) }.map { $0.uppercased() }
            .drop { $0 == "X" || $0 == "API" }
        return (["API"] + (words.isEmpty ? ["SECRET"] : words)).joined(separator: "_")
    }
}
