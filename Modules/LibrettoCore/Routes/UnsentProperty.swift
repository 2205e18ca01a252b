import LibrettoPlumbing
import Synchronization

/// A stored property that looks like a part of the request, under a name that `Route` does not read.
///
/// A route may use such a name for data of its own, so the name alone proves nothing. The value must also have the shape
/// of that part, no computed property may stand for that part, and nothing of the value may be in the request.
package struct UnsentProperty: Sendable {
    private enum Part {
        case query, body, queryOrBody, headers, baseURL
    }

    /// The right names are here too, because a conformance does not see what a subclass adds.
    private static let parts: [String: Part] = [
        "query": .query, "queryItems": .query, "queryParams": .query, "queryString": .query, "queryParameters": .query,
        "body": .body, "httpBody": .body, "requestBody": .body, "bodyParameters": .body, "payload": .body,
        "params": .queryOrBody, "parameter": .queryOrBody, "parameters": .queryOrBody,
        "header": .headers, "httpHeaders": .headers, "headerFields": .headers, "headers": .headers,
        "baseUrl": .baseURL, "host": .baseURL, "baseURL": .baseURL,
    ]
    /// Reflection is slow, so a type without any of the names is looked at once.
    private static let innocentTypes: Mutex<Set<ObjectIdentifier>> = Mutex([ObjectIdentifier(BasicRequest.self)])

    /// Names the property and the spelling that works.
    package let refusal: InvalidRequest
    private let part: Part
    /// The names and values that the property holds. Bytes and files have none.
    private let traces: [String]

    /// The properties of `route` that may be misspelled. Ask each whether it `isMissing` from the request.
    package static func candidates<Call: Route>(of route: Call) -> [UnsentProperty] {
        let type = ObjectIdentifier(Swift.type(of: route))
        if innocentTypes.withLock({ $0.contains(type) }) { return [] }
        let stored = storedProperties(of: route)
        let declared = declaredNames(of: Call.self)
        let suspects = stored.filter { parts[$0.name] != nil && !declared.contains($0.name) }
        if suspects.isEmpty { innocentTypes.withLock { _ = $0.insert(type) } }
        let computed = declared.subtracting(stored.map(\.name))
        return suspects.compactMap { UnsentProperty($0.name, holding: $0.value, of: route, computed: computed) }
    }

    private init?(_ name: String, holding value: Any, of route: some Route, computed: Set<String>) {
        guard let part = Self.parts[name], let value = unwrapped(value) else { return nil }
        let sendsQuery = [.get, .head, .delete].contains(route.method)
        let spellings: [String] =
            switch part {
            case .query: sendsQuery ? ["queryParameters", "parameters"] : ["queryParameters"]
            case .body: ["parameters"]
            case .queryOrBody: ["parameters", "queryParameters"]
            case .headers: ["headers"]
            case .baseURL: ["baseURL"]
            }
        guard computed.isDisjoint(with: spellings), let traces = Self.traces(of: value, as: part) else { return nil }
        let isText = value is String
        if part == .body, isText, [.get, .head].contains(route.method) { return nil }

        var advice = "Name it \(spellings[0])"
        if name == spellings[0] {
            advice = "Declare it in the class that conforms to Route, and override it here"
        } else if part == .query, isText {
            advice = "Put it in the path, or in a dictionary named queryParameters"
        } else if part == .body, sendsQuery {
            advice += ", and declare `let encoding = JSONEncoding()`"
        }
        refusal = InvalidRequest(
            "\(type(of: route)).\(name) would not be sent. \(advice). If it is no part of the request, rename it.")
        self.part = part
        self.traces = traces
    }

    /// Whether this is a base URL, which explains a route that has none.
    var isBaseURL: Bool { part == .baseURL }

    /// Whether `request` has nothing of the value.
    package func isMissing(from request: NetworkRequest) -> Bool {
        let address = URLParts(request.url)
        var places = [address.path, address.query ?? ""].map(PercentEncoding.unescape)
        places += request.headers.flatMap { [$0.name, $0.value] }
        if isBaseURL { places.append(address.root) }
        if let body = request.body {
            guard let data = body.data, !traces.isEmpty else { return false }
            let text = String(decoding: data, as: UTF8.self)
            places += [text, PercentEncoding.unescape(text)]
        }
        let sent = places.map(Self.words).joined()
        return !Needles(traces.map(Self.words).filter { $0 != " " }).occur(in: Array(sent.utf8))
    }

    /// What would show that `value` was sent, or `nil` if it is empty or lacks the shape of `part`.
    private static func traces(of value: Any, as part: Part) -> [String]? {
        if part == .baseURL { return hostName(in: value).map { [$0] } }
        if let headers = value as? HTTPHeaders {
            return headers.isEmpty ? nil : headers.flatMap { [$0.name, $0.value] }
        }
        if part == .headers, !(value is [String: Any]) { return nil }
        if let text = value as? String {
            let fits = part == .body ? !text.isEmpty : text.contains("=") && !text.contains(" ")
            return fits ? [text] : nil
        }
        if let data = value as? Data { return part == .body && !data.isEmpty ? [] : nil }
        if value is RequestBody || value is [MultipartPart] { return part == .query ? nil : [] }
        let isList = part == .body && value is [Any]
        let pairs = (try? QueryStyle().pairs(of: RouteParameters(isList ? ["": value] : value))) ?? []
        return pairs.isEmpty ? nil : pairs.flatMap { [$0.name, $0.value] }
    }

    private static func hostName(in value: Any) -> String? {
        guard let text = value as? String ?? (value as? URL)?.absoluteString else { return nil }
        if text.containsBytes(of: "://") { return URL(address: text)?.host() }
        let isName = text.contains(".") || text.hasPrefix("localhost")
        return isName && !text.contains(" ") ? text.cut(at: "/").head : nil
    }

    /// The text's words in lower case, with a space on each side, so that `2` is not found in `v2`.
    private static func words(_ text: String) -> String {
        let words = text.lowercased().utf8.split { $0 < 0x80 && !$0.isAlphanumeric }
        return " " + words.map { String(decoding: $0, as: UTF8.self) + " " }.joined()
    }

    private static func storedProperties(of route: some Route) -> [(name: String, value: Any)] {
        let mirror = Mirror(reflecting: route)
        guard mirror.displayStyle == .struct || mirror.displayStyle == .class else { return [] }
        return sequence(first: mirror, next: \.superclassMirror).flatMap(\.children).compactMap { child in
            child.label.map { ($0, child.value) }
        }
    }

    private static func declaredNames<Call: Route>(of route: Call.Type) -> Set<String> {
        let types: [String: Any.Type] = [
            "parameters": Call.DeclaredParameters.self, "queryParameters": Call.DeclaredQueryParameters.self,
            "headers": Call.DeclaredHeaders.self, "baseURL": Call.DeclaredBaseURL.self,
        ]
        return Set(types.filter { $0.value != Void.self }.keys)
    }
}
