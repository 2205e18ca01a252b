import Libretto
import LibrettoPlumbing

/// The addresses in a reply that may lead to an API's description, as written.
enum DescriptionLinks {
    /// What Swagger UI, Redoc, Scalar, RapiDoc and Stoplight call the address of their description or settings.
    private static let settings: Set<String> = [
        "url", "configurl", "spec-url", "specurl", "data-url", "data-source", "apidescriptionurl", "init",
    ]
    private static let scripts: [String] = ["swagger-initializer.js", "swagger-ui-init.js"]
    private static let longestPage: Int = 1 << 20

    /// The best come first: a `service-desc` link (RFC 8631), then what a page of documentation loads.
    static func all(in response: NetworkResponse) -> [String] {
        let text = withoutComments(String(decoding: response.body.prefix(longestPage), as: UTF8.self))
        let fields = response.headers.values(for: "Link").flatMap { $0.pieces(between: "<").dropFirst() }
        let inHeader = fields.map { $0.cut(at: ">") }.filter { isDescribing($0.tail ?? "") }.map(\.head)
        let tags = text.pieces(between: "<").map { $0.cut(at: ">").head }.filter(isDescribing)
        let inTags = tags.flatMap(quotedValues).filter { $0.name == "href" }.map(\.value)
        let isViewer = ["swagger", "redoc", "scalar", "rapi-doc", "elements-api", "openapi", "api-docs"]
            .contains(where: text.lowercased().containsBytes)
        let inPage = quotedValues(in: text).filter { name, value in
            (isViewer && settings.contains(name)) || scripts.contains(where: value.hasSuffix) || isNamedLikeOne(value)
        }
        return (inHeader + inTags + inPage.map(\.value)).filter { !$0.isEmpty }
            .map { $0.replacingScalars("&amp;", with: "&").replacingScalars("\\/", with: "/") }
    }

    /// Those of HTML, and the lines of a script that are one.
    private static func withoutComments(_ page: String) -> String {
        let pieces = page.pieces(between: "<!--")
        let text = pieces[0] + pieces.dropFirst().map { $0.cut(at: "-->").tail ?? $0 }.joined()
        return text.pieces(between: "\n").filter { !$0.trimmed.hasPrefix("//") }.joined(separator: "\n")
    }

    private static func isDescribing(_ parameters: String) -> Bool {
        parameters.lowercased().containsBytes(of: "service-desc")
    }

    private static func isNamedLikeOne(_ value: String) -> Bool {
        let file = (value.cut(at: "?").head.pieces(between: "/").last ?? "").lowercased()
        return ["openapi", "swagger"].contains(where: file.containsBytes)
            && [".json", ".yaml", ".yml"].contains(where: file.hasSuffix)
    }

    /// Each quoted text without a space that follows `name=`, `name:` or `name(`, with the name in small letters.
    ///
    /// It reads HTML, JavaScript and JSON alike, and is not put off by a quote that has no partner.
    private static func quotedValues(in text: String) -> [(name: String, value: String)] {
        let bytes = Array(text.utf8)
        let isQuote = { (byte: UInt8) in "\"'`".utf8.contains(byte) }
        var found: [(name: String, value: String)] = []
        for (index, quote) in bytes.enumerated() where isQuote(quote) {
            let value = bytes[(index + 1)...].prefix { !isQuote($0) && $0 > UInt8(ascii: " ") }
            let before = bytes[..<index].suffix(80).reversed().drop { $0 <= UInt8(ascii: " ") }
            guard bytes[value.endIndex...].first == quote, let sign = before.first, "=:(".utf8.contains(sign) else {
                continue
            }
            let name = before.dropFirst().drop { $0 <= UInt8(ascii: " ") || isQuote($0) }
                .prefix { $0.isAlphanumeric || $0 == UInt8(ascii: "-") }
            found.append(
                (String(decoding: name.reversed(), as: UTF8.self).lowercased(), String(decoding: value, as: UTF8.self)))
        }
        return found
    }
}
