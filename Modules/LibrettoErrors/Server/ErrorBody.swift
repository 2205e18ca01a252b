import LibrettoCore
import LibrettoPlumbing

/// An error response as a tree. This module stands without the JSON module, and error bodies are small.
enum ErrorBody: Decodable {
    case text(String)
    case number(Int)
    case array([ErrorBody])
    case object([String: ErrorBody])
    case other

    init?(_ response: NetworkResponse) {
        guard response.body.count <= 1 << 20,
            let text = TextEncoding.text(of: response.body, charset: response.headers.charset)
        else { return nil }
        if let body = try? JSONDecoder().decode(ErrorBody.self, from: Data(text.utf8)) {
            self = body
        } else if response.headers.mediaType == FormEncoding.mediaType {
            let fields = text.trimmed.pieces(between: "&").map { $0.cut(at: "=") }
                .map { ($0.head, ErrorBody.text(PercentEncoding.unescape($0.tail ?? ""))) }
            self = .object(Dictionary(fields) { first, _ in first })
        } else if response.headers.mediaType ?? "text/plain" == "text/plain", !text.trimmed.hasPrefix("<") {
            self = .text(text.trimmed)
        } else {
            return nil
        }
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let text = try? container.decode(String.self) {
            self = .text(text)
        } else if let number = try? container.decode(Int.self) {
            self = .number(number)
        } else if decoder.codingPath.count > 8 {
            self = .other
        } else if let members = try? container.decode([String: ErrorBody].self) {
            self = .object(members)
        } else {
            self = (try? container.decode([ErrorBody].self)).map(ErrorBody.array) ?? .other
        }
    }

    subscript(key: String) -> ErrorBody { members[key] ?? .other }

    var members: [String: ErrorBody] { if case .object(let members) = self { members } else { [:] } }
    var elements: [ErrorBody] { if case .array(let elements) = self { elements } else { [] } }
    var text: String? { if case .text(let text) = self, !text.isEmpty { text } else { nil } }

    /// The text under the first of `keys` that has some.
    func text(_ keys: String...) -> String? { keys.lazy.compactMap { self[$0].text }.first }
}
