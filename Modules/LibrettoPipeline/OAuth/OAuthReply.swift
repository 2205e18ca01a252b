import LibrettoPlumbing

/// The JSON object that an OAuth server answered with. An odd member must not cost the ones beside it.
struct OAuthReply {
    private enum Member: Decodable {
        case text(String)
        case number(Double)
        case texts([String])
        case other

        init(from decoder: any Decoder) throws {
            let value = try decoder.singleValueContainer()
            if let text = try? value.decode(String.self) {
                self = .text(text)
            } else if let number = try? value.decode(Double.self) {
                self = .number(number)
            } else {
                self = (try? value.decode([String].self)).map(Member.texts) ?? .other
            }
        }
    }

    private let response: NetworkResponse
    private let members: [String: Member]

    init(_ response: NetworkResponse) {
        self.response = response
        members = (try? JSONDecoder().decode([String: Member].self, from: response.body)) ?? [:]
    }

    /// `nil` for an empty text too.
    func text(_ name: String) -> String? {
        guard case .text(let text) = members[name], !text.isEmpty else { return nil }
        return text
    }

    func texts(_ name: String) -> [String] {
        guard case .texts(let texts) = members[name] else { return [] }
        return texts
    }

    /// `nil` unless it is above 0, since some servers say 0 for "never".
    func seconds(_ name: String) -> Double? {
        var number = text(name).flatMap { Double($0) }
        if case .number(let stated) = members[name] { number = stated }
        return number.flatMap { $0 > 0 ? min($0, 1e9) : nil }
    }

    /// `nil` unless it is an http or https address.
    func address(_ name: String) -> URL? {
        text(name).flatMap { URL(address: $0, relativeTo: response.url) }.flatMap { $0.isHTTP ? $0 : nil }
    }

    /// Why `sender` gave no `what`.
    func failure(of sender: String, lacking what: String) -> NetworkError {
        let kind = response.error?.kind ?? (text("error") == nil ? .decoding : .rejected)
        let detail = text("error").map { "refused the grant: \($0.prefix(80))" } ?? "sent no \(what)"
        let status = response.isSuccess || text("error") != nil ? "" : "answered with status \(response.status), and "
        return NetworkError(kind, "The \(sender) \(status)\(detail).", response: response)
    }
}
