/// A place in a request that can carry a cursor, a page number or an offset. A string literal is a query item.
public struct PageParameter: Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    enum Place: String { case query, body, header }

    let place: Place
    let name: String

    init(_ place: Place, _ name: String) { (self.place, self.name) = (place, name) }

    public init(stringLiteral name: String) { self.init(.query, name) }

    /// A query item.
    public static func query(_ name: String) -> Self { Self(.query, name) }

    /// A field of a JSON body, at any depth, or of a form.
    public static func body(_ path: JSONPath) -> Self { Self(.body, path.description) }

    /// A header field.
    public static func header(_ name: String) -> Self { Self(.header, name) }

    public var description: String { place == .query ? name : "\(name) in the \(place.rawValue)" }

    /// The name as detection compares it. `page[offset]` and `pagination.offset` are both `offset`.
    var key: String {
        let last = place == .body ? JSONPath(name).components.last ?? "" : name
        let family = ["page[", "pagination[", "pagination."].first(where: last.hasPrefix) ?? ""
        return Vocabulary.key(last == "page[number]" ? last : String(last.dropFirst(family.count)))
    }

    /// What `request` sends here, as text.
    func value(in request: NetworkRequest) -> String? {
        switch place {
        case .query: request[query: name]
        case .header: request.headers[name]
        case .body: request.form.map { $0[query: name] } ?? request.json?[path: JSONPath(name)].markerText
        }
    }

    func set(_ value: JSON, in request: inout NetworkRequest) throws {
        let text = value.string ?? value.text()
        switch place {
        case .query: request[query: name] = text
        case .header: request.headers[name] = text
        case .body:
            if var form = request.form {
                form[query: name] = text
                request.body = .text(URLParts(form.url).query ?? "")
            } else if let json = request.body?.length ?? 0 == 0 ? JSON(members: []) : request.json {
                request.body = .data(try json.setting(JSONPath(name), to: value).data)
                request.headers["Content-Type"] = request.headers["Content-Type"] ?? "application/json"
            } else {
                throw InvalidRequest("\(name) cannot be set in a body that is neither JSON nor a form.")
            }
        }
    }
}

extension NetworkRequest {
    var json: JSON? { body?.data.flatMap { try? JSON(parsing: $0) } }

    /// A form body, as the query of a stand-in request.
    fileprivate var form: NetworkRequest? {
        guard headers.mediaType == FormEncoding.mediaType, json == nil, let data = body?.data else { return nil }
        return URL(address: "?" + String(decoding: data, as: UTF8.self)).map { NetworkRequest(url: $0) }
    }

    /// Whether a cursor would more likely go in the body than in the query.
    var pagesInBody: Bool { method != .get && (json?.kind == .object || form != nil) }

    /// Every query item and body field that the request sends.
    var parameters: [PageParameter] {
        var found = queryItems.map { PageParameter.query($0.name) }
        if let form { return found + form.queryItems.map { PageParameter(.body, $0.name) } }
        for (key, value) in (json ?? .missing).members {
            let path = JSONPath(components: [key])
            found += value.kind == .object ? value.keys.map { .body(path.appending($0)) } : [.body(path)]
        }
        return found
    }
}

extension JSON {
    /// A string or a number as it would be sent back. Long ids never pass through `Double`.
    var markerText: String? { string ?? numberText }

    /// A count, which some servers write as a string.
    var quantity: Int? { (int ?? string.flatMap { Int($0) }).flatMap { (0..<1 << 53).contains($0) ? $0 : nil } }
}
