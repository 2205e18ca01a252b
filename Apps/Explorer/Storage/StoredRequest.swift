import LibrettoCore
import LibrettoDecoding
import LibrettoErrors

/// What was typed into a form, as the history and the saved requests keep it.
public struct StoredRequest: Hashable, Sendable {
    /// The title of the description that the operation is in, or nil for a URL that was typed.
    public var api: String?
    public var method: String
    /// The operation's path, or the URL.
    public var target: String
    /// By place and name, as in `query:limit`, `header:Accept` or `auth:bearerAuth`.
    public var values: [String: String]
    public var body: String?
    /// What the user called it. Only saved requests have one.
    public var name: String?
    /// When it was sent and how it ended, such as `200` or `refused`. Only history has these.
    public var date: Date?
    public var outcome: String?

    public init(api: String?, method: String, target: String, values: [String: String] = [:], body: String? = nil) {
        self.api = api
        self.method = method
        self.target = target
        self.values = values
        self.body = body
    }

    /// Whether a secret was taken out, which must be typed again before sending.
    public var isRedacted: Bool { ([target, body ?? ""] + values.values).contains { $0.contains(Redactor.mask) } }

    func redacted(by redactor: Redactor) -> StoredRequest {
        var request = self
        if api == nil { request.target = URL(address: target).map(redactor.url) ?? redactor.text(target) }
        for (key, value) in values {
            let name = String(key.drop { $0 != ":" }.dropFirst())
            // Whatever authenticates is a secret under any name, and so is a cookie.
            let alias = key.hasPrefix("auth:") || key.hasPrefix("cookie:") ? "secret" : name
            if Template(value).spellsOutSecret(named: alias, to: redactor) { request.values[key] = Redactor.mask }
        }
        request.body = body.map { body in
            // Only JSON can be searched for secrets.
            guard body.utf8.count <= 256 << 10, (try? JSON(parsing: body))?.count ?? 0 > 0 || body == "{}" else {
                return Redactor.mask
            }
            return redactor.body(Data(body.utf8), headers: [:])
        }
        return request
    }
}

extension StoredRequest: Record {
    static let keys: Set = ["name", "date", "outcome", "api", "method", "target", "values", "body"]

    public static func decode(_ json: JSON) throws -> StoredRequest {
        let values: [String: String]? = try json.get("values")
        var request = try StoredRequest(
            api: json.get("api"), method: json.get("method"), target: json.get("target"), values: values ?? [:],
            body: json.get("body"))
        request.name = try json.get("name")
        request.date = try json.get("date")
        request.outcome = try json.get("outcome")
        return request
    }

    var json: JSON {
        [
            "name": JSON(optional: name), "date": JSON(optional: date?.formatted(.iso8601)),
            "outcome": JSON(optional: outcome), "api": JSON(optional: api), "method": JSON(method),
            "target": JSON(target), "values": JSON(table: values), "body": JSON(optional: body),
        ]
    }
}
