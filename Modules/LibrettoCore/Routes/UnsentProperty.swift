import LibrettoPlumbing
import Synchronization

/// A stored property that looks like a part of the request, under a name that `Route` does not read.
///
/// A route may use such a name for data of its own, so the name alone proves nothing. The value must also have the shape
/// of that part, no computed property may stand for that part, and the request must lack the value.
package struct UnsentProperty: Sendable {
    private enum Part {
        case query, body, queryOrBody, headers, baseURL
    }

    /// The right names are here too, because a conformance does not see what a subclass adds.
    private static let parts: [String: Part] = [
        "query": .query, "queryItems": .query, "queryParams": .query, "queryString": .query, "queryParameters": .query,
        "filter": .query, "filters": .query,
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
    private let content: Content
    /// Whether the route may have made its path from the value.
    private let mayBeInPath: Bool
    private let isExcused: Bool

    /// What would show that a value was sent. Bytes and files have nothing to look for.
    private struct Content {
        var names: [String] = []
        var values: [String] = []
    }

    /// The properties of `route` that may be misspelled. Ask each whether it `isMissing` from the request.
    package static func candidates<Call: Route>(of route: Call) -> [UnsentProperty] {
        let type = ObjectIdentifier(Swift.type(of: route))
        if innocentTypes.withLock({ $0.contains(type) }) { return [] }
        let stored = storedProperties(of: route)
        let declared = declaredNames(of: Call.self)
        let suspects = stored.filter { parts[$0.name] != nil && !declared.contains($0.name) }
        if suspects.isEmpty { innocentTypes.withLock { _ = $0.insert(type) } }
        let computed = declared.union(["path"]).subtracting(stored.map(\.name))
        return suspects.compactMap { UnsentProperty($0.name, holding: $0.value, of: route, computed: computed) }
    }

    private init?<Call: Route>(_ name: String, holding value: Any, of route: Call, computed: Set<String>) {
        guard let part = Self.parts[name], let value = unwrapped(value) else { return nil }
        // An app often filters what it has read.
        if name.hasPrefix("filter"), route.method.isSafe { return nil }
        let sendsQuery = [.get, .head, .delete].contains(route.method)
        let spellings: [String] =
            switch part {
            case .query: sendsQuery ? ["queryParameters", "parameters"] : ["queryParameters"]
            case .body: ["parameters"]
            case .queryOrBody: ["parameters", "queryParameters"]
            case .headers: ["headers"]
            case .baseURL: ["baseURL"]
            }
        guard computed.isDisjoint(with: spellings), let content = Self.content(of: value, as: part) else { return nil }
        let isText = value is String
        let isDictionary = value is [String: Any]
        mayBeInPath = isText || part == .baseURL || (computed.contains("path") && !(isDictionary && part == .query))
        // These uses leave no trace. A call that only reads gets the benefit of the doubt.
        let mayBeProcessed = Call.ProcessInput.self != Call.Output.self || (isText && part != .baseURL)
        let mayChoosePath = mayBeInPath && !isText && content.values.allSatisfy { Bool($0) != nil }
        let isUntraceable = mayBeProcessed || (mayChoosePath && !content.values.isEmpty)
        self.isExcused = route.method.isSafe && isUntraceable

        var advice = "Name it \(spellings[0])"
        if name == spellings[0] {
            advice = "Declare it in the class that conforms to Route, and override it here"
        } else if part == .query, isText {
            advice = "Put it in the path, or in a dictionary named queryParameters"
        } else if part == .baseURL {
            advice += ", as a whole address"
        } else if part == .body, sendsQuery {
            advice += ", and declare `let encoding = JSONEncoding()`"
        }
        refusal = InvalidRequest(
            "\(type(of: route)).\(name) would not be sent. \(advice). If it is no part of the request, rename it.")
        self.part = part
        self.content = content
    }

    /// Whether this is a base URL, which explains a route that has none.
    var isBaseURL: Bool { part == .baseURL }

    /// Whether `request` lacks the value.
    ///
    /// One name or value in the query, the headers or the body shows that the route sent it in its own way. The path has
    /// to hold every value, since an id is often both in the path and in a body that was meant to be sent.
    package func isMissing(from request: NetworkRequest) -> Bool {
        if isExcused { return false }
        let address = URLParts(request.url)
        var places = [PercentEncoding.unescape(address.query ?? "")] + request.headers.flatMap { [$0.name, $0.value] }
        if let body = request.body {
            guard let data = body.data, !content.values.isEmpty else { return false }
            let text = String(decoding: data, as: UTF8.self)
            places += [text, PercentEncoding.unescape(text)]
        }
        let traces = (content.names + content.values).map(Self.words).filter { $0 != " " }
        if Needles(traces).occur(in: Array(places.map(Self.words).joined().utf8)) { return false }
        guard mayBeInPath, !content.values.isEmpty else { return true }
        let path = Self.words((isBaseURL ? address.root : "") + PercentEncoding.unescape(address.path))
        return !content.values.allSatisfy { path.containsBytes(of: Self.words($0)) }
    }

    /// It is `nil` if `value` is empty or lacks the shape of `part`.
    private static func content(of value: Any, as part: Part) -> Content? {
        if part == .baseURL { return location(in: value).map { Content(values: [$0]) } }
        if let headers = value as? HTTPHeaders {
            return headers.isEmpty ? nil : Content(names: headers.map(\.name), values: headers.map(\.value))
        }
        if part == .headers, !(value is [String: Any]) { return nil }
        if let text = value as? String {
            let fits = part == .body ? !text.isEmpty : text.contains("=") && !text.contains(" ")
            return fits ? Content(values: [text]) : nil
        }
        if let data = value as? Data { return part == .body && !data.isEmpty ? Content() : nil }
        if value is RequestBody || value is [MultipartPart] { return part == .query ? nil : Content() }
        let isList = part == .body && value is [Any]
        let pairs = (try? QueryStyle().pairs(of: RouteParameters(isList ? ["": value] : value))) ?? []
        return pairs.isEmpty ? nil : Content(names: pairs.map(\.name), values: pairs.map(\.value))
    }

    /// An address without its scheme, if `value` is one or names a host.
    private static func location(in value: Any) -> String? {
        guard let text = value as? String ?? (value as? URL)?.absoluteString else { return nil }
        if let rest = text.cut(at: "://").tail { return rest.cut(at: "?").head }
        let isName = text.contains(".") || text.hasPrefix("localhost")
        return isName && !text.contains(" ") ? text : nil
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
