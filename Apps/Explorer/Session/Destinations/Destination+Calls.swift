import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// What a call has from its profile, and would get from any other profile of the same API.
public struct ProfileShare: Sendable {
    /// The start of its address.
    public let server: URL
    /// The profile's headers, as it sends them.
    public let headers: HTTPHeaders
}

// What a destination gives one call.
extension Destination {
    func context(for spec: CallSpec, environment: [String: String]) -> CallContext {
        var context = CallContext(environment: environment)
        context.baseURL = baseURL
        if isSetByProfile, givenBaseURL == nil { context.profileName = profile?.stored.name }
        context.sharesHeaders = sharesHeaders
        context.exchanges = exchanges
        let stored = profile?.stored.headers ?? [:]
        context.commonHeaders = commonHeaders.map { field in
            let typed = givenHeaders[field.name] == nil ? stored[field.name] : nil
            let value = typed.map { Template(typed: $0) } ?? Template(literal: field.value)
            return RequestPlan.Entry(name: Template(literal: field.name), value: value)
        }
        guard let endpoint = spec.endpoint, endpoint.saved != nil else { return context }
        context.scriptValues = scriptValues
        context.scriptIndex = description?.catalog.scriptIndex ?? ScriptIndex()
        context.hasCredential = endpoint.security.joined().contains { scheme in
            spec.values.contains { $0.key == .credential(scheme.name) }
                || credentials.source(for: scheme, includingTyped: false) != nil
                || credentials.isSignedIn(for: scheme, at: baseURL ?? (try? endpoint.baseURL()))
        }
        // If some of a file's requests start at the root of their server, a longer start is part of the path.
        let isRoot = { (url: URL) in ["", "/"].contains(url.path) }
        let roots = baseURL.map(isRoot) ?? false ? description?.catalog.servers.compactMap(\.url).filter(isRoot) : nil
        context.knownServers = otherServers + (roots ?? [])
        return context
    }

    /// An operation gets what its description asks for. A plain URL gets secrets only on the base URL's server, or else on
    /// a server of the description, or else on the one that the command line named. A request of a `.http` file
    /// that spells out no login counts as a plain URL, and so does a GraphQL call, whose schema names no scheme.
    func credentials(for request: NetworkRequest, of spec: CallSpec, saved: PlannedCall.SavedCredential?) throws
        -> Credentials.Choice
    {
        var credentials = credentials
        credentials.origin = request.url.origin
        if !isOnProfilesServer {
            credentials.commands = [:]
            credentials.rivals = nil
        }
        if let endpoint = spec.endpoint, endpoint.graphQL == nil,
            endpoint.saved?.source == nil || !endpoint.security.isEmpty
        {
            // The form says which secrets are typed, also by leaving a field empty.
            credentials.typed = [:]
            for case (.credential(let scheme), let text) in spec.values { credentials.typed[scheme] = text }
            if let saved { credentials.offer(saved, for: request) }
            return try credentials.choose(for: request, to: endpoint)
        }
        let origin = request.url.origin
        let signIns = credentials.chooseSignIns(for: request)
        if let baseURL {
            guard baseURL.origin == origin else { return signIns }
            return try credentials.choose(for: request, among: schemeCatalog?.securitySchemes)
        }
        guard let catalog = schemeCatalog else {
            return startURL?.origin == origin ? try credentials.choose(for: request, among: nil) : signIns
        }
        // A collection may hold requests to several servers, each with its own secrets.
        guard let schemes = catalog.schemesByOrigin[origin] else { return signIns }
        let foreign = Set(catalog.schemesByOrigin.values.joined()).subtracting(schemes)
        return try credentials.choose(for: request, among: catalog.securitySchemes, leavingOut: foreign)
    }

    /// `nil` unless the request goes to a profile's server.
    func share(in request: NetworkRequest) -> ProfileShare? {
        guard isSetByProfile, let profile, let serverURL, request.url.liesBelow(serverURL) else { return nil }
        return ProfileShare(server: serverURL, headers: profile.headers)
    }
}
