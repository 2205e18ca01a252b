import LibrettoPlumbing

/// Adds the credentials that an endpoint asks for, reading each secret from an environment variable.
public struct Authentication: Sendable {
    /// The variable for a scheme, by the scheme's name, where it is not the scheme's `defaultVariable`.
    public var variables: [String: String]
    // A closure, so that `dump` shows no secrets.
    private let lookup: @Sendable (_ scheme: String, _ variable: String) -> String?

    /// Reads secrets from `environment`, but for those in `secrets`, by scheme name. An empty one counts as unset.
    public init(
        variables: [String: String] = [:], secrets: [String: String] = [:],
        environment: [String: String] = ProcessInfo.processInfo.environment
    ) {
        self.variables = variables
        lookup = { (secrets[$0] ?? environment[$1]).map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 } }
    }

    /// The name of the variable that holds the scheme's secret.
    public func variable(for scheme: SecurityScheme) -> String { variables[scheme.name] ?? scheme.defaultVariable }

    /// Whether there is a secret for the scheme.
    public func isSet(_ scheme: SecurityScheme) -> Bool { lookup(scheme.name, variable(for: scheme)) != nil }

    /// The schemes to use: the first set whose secrets are all there, or else the nearest to that.
    ///
    /// It is empty if the endpoint needs none, or can do without and has none.
    public func schemes(for endpoint: Endpoint) -> [SecurityScheme] {
        let usable = endpoint.security.filter { $0.allSatisfy(\.isSupported) }
        return usable.first { !$0.isEmpty && $0.allSatisfy(isSet) } ?? usable.first(where: \.isEmpty)
            ?? usable.first { $0.contains(where: isSet) } ?? usable.first ?? endpoint.security.first ?? []
    }

    /// Adds each secret that is set and marks it in `secretNames`. A credential that the request has already stays.
    ///
    /// A missing secret is no error, since servers often ask for less than their descriptions say.
    /// - Returns: A sentence for each credential that is missing, to show if the server refuses the request.
    /// - Throws: `DraftError` if a secret cannot be sent as it is.
    @discardableResult
    public func apply(to request: inout NetworkRequest, for endpoint: Endpoint) throws -> [String] {
        request.secretNames.formUnion(endpoint.security.joined().compactMap(\.slot?.name))
        var advice: [String] = []
        for scheme in schemes(for: endpoint) where !scheme.isPresent(in: request) {
            let variable = variable(for: scheme)
            if case .unsupported(let what) = scheme.kind {
                advice.append("The scheme '\(scheme.name)' uses \(what), which Libretto cannot supply.")
            } else if let secret = lookup(scheme.name, variable) {
                guard !secret.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F }) else {
                    throw DraftError(problems: [.init("\(variable) has a line break or a control character.")])
                }
                scheme.put(secret, in: &request)
            } else {
                let form = scheme.kind == .basic ? "user:password" : scheme.kind == .bearer ? "a token" : "the key"
                advice.append("Set \(variable) to \(form) for the scheme '\(scheme.name)'.")
            }
        }
        let isCovered = endpoint.security.contains { $0.allSatisfy { $0.isPresent(in: request) } }
        return isCovered ? [] : advice
    }
}

extension SecurityScheme {
    fileprivate var isSupported: Bool { slot != nil }

    fileprivate func isPresent(in request: NetworkRequest) -> Bool {
        guard let (name, place) = slot else { return false }
        guard place == .cookie else { return (place == .query ? request[query: name] : request.headers[name]) != nil }
        return request.headers["Cookie"]?.pieces(between: ";").contains { $0.trimmed.hasPrefix(name + "=") } == true
    }

    fileprivate func put(_ secret: String, in request: inout NetworkRequest) {
        switch kind {
        case .bearer: request.headers["Authorization"] = "Bearer " + secret
        case .authorization(let prefix): request.headers["Authorization"] = prefix + " " + secret
        case .basic:
            // Some APIs take a key as the user, with no password.
            let pair = secret.utf8.contains(UInt8(ascii: ":")) ? secret : secret + ":"
            request.headers["Authorization"] = "Basic " + Data(pair.utf8).base64EncodedString()
        case .apiKey(let name, .query): request[query: name] = secret
        case .apiKey(let name, .cookie):
            let cookies = request.headers.values(for: "Cookie") + [name + "=" + PercentEncoding.cookie.escape(secret)]
            request.headers["Cookie"] = cookies.joined(separator: "; ")
        case .apiKey(let name, _): request.headers[name] = secret
        case .unsupported: break
        }
    }
}
