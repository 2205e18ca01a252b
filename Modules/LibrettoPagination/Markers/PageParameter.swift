import LibrettoPlumbing

/// A place in a request that can carry a cursor, a page number or an offset. A string literal is a query item.
public struct PageParameter: Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    enum Place: String { case query, body, header }

    let place: Place
    let name: String

    init(_ place: Place, _ name: String) {
        self.place = place
        self.name = name
    }

    /// Reads `query:NAME`, `body:PATH` or `header:NAME`.
    init?(qualified text: String) {
        guard case (let head, let name?) = text.cut(at: ":"), let place = Place(rawValue: head) else { return nil }
        self.init(place, name)
    }

    var qualified: String { "\(place.rawValue):\(name)" }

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
        let last = place == .query ? name : JSONPath(name).components.last ?? ""
        let family = ["page[", "pagination[", "pagination."].first(where: last.hasPrefix) ?? ""
        return Vocabulary.key(last == "page[number]" ? last : String(last.dropFirst(family.count)))
    }

    var isPageNumber: Bool { Vocabulary.pageNumbers.contains(key) }

    /// Whether its name is that of a size, a position or a cursor.
    package var mayPage: Bool { Vocabulary.mayPage(key) }

    /// A `Range` header stands for its first position, as an offset.
    var isRange: Bool { place == .header && name.equalsIgnoringASCIICase("Range") }

    /// What `request` sends here, as text.
    func value(in request: NetworkRequest) -> String? {
        switch place {
        case .query: request[query: name]
        case .header where isRange: request.headers[name].flatMap(ItemRange.init).map { String($0.start) }
        case .header: request.headers[name]
        case .body: request.form.map { $0[query: name] } ?? request.json?[path: JSONPath(name)].markerText
        }
    }

    func number(in request: NetworkRequest) -> Int? { value(in: request).flatMap { JSON($0).quantity } }

    func set(_ value: JSON, in request: inout NetworkRequest) throws {
        let text = value.string ?? value.text()
        switch place {
        case .query: request[query: name] = text
        case .header where isRange && value.quantity != nil:
            let range = request.headers[name].flatMap(ItemRange.init) ?? ItemRange()
            request.headers[name] = range.text(from: value.quantity ?? 0)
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

/// A `Range` of items, such as `0-24` or `items=0-24`.
private struct ItemRange {
    var unit: Substring = ""
    var start: Int = 0
    var end: Int?

    func text(from position: Int) -> String {
        "\(unit)\(position)-" + (end.map { String(position + $0 - start) } ?? "")
    }
}

extension ItemRange {
    init?(_ text: String) {
        unit = text.prefix { !$0.isNumber }
        let (first, last) = text.dropFirst(unit.count).cut(at: "-")
        guard let position = JSON(first).quantity else { return nil }
        start = position
        end = last.flatMap { JSON($0).quantity }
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

    /// The query items and body fields that could take part in paging: the first 200, and later ones with a paging name.
    /// Reading the value of each parses the request again, so there must be few.
    var parameters: [PageParameter] {
        let all = allParameters
        let later = all.dropFirst(200).filter { $0.mayPage || $0.isRange || $0.key == "from" }
        return Array(all.prefix(200) + later.prefix(200))
    }

    private var allParameters: [PageParameter] {
        var found = queryItems.map { PageParameter.query($0.name) }
        if headers["Range"] != nil { found.append(.header("Range")) }
        if let form { return found + form.queryItems.map { PageParameter(.body, $0.name) } }
        for (key, value) in (json ?? .missing).members {
            let path = JSONPath(components: [key])
            found += value.kind == .object ? value.keys.map { .body(path.appending($0)) } : [.body(path)]
        }
        return found
    }

    /// The parameter with which the request asks for a number of items.
    var sizeParameter: PageParameter? {
        let sent = parameters
        let usual = Vocabulary.askedSizes.lazy.compactMap { key in sent.first { $0.key == key } }.first
        return usual ?? sent.first { $0.key.hasSuffix("limit") }
    }

    var askedSize: Int? { sizeParameter?.number(in: self) }
}

extension JSON {
    /// A string or a number as it would be sent back. Long ids never pass through `Double`.
    var markerText: String? { string ?? numberText }

    /// A count, which some servers write as a string.
    var quantity: Int? { (int ?? string.flatMap { Int($0) }).flatMap { (0..<Int.countLimit).contains($0) ? $0 : nil } }
}
