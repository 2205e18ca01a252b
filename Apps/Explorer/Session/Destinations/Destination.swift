import ExplorerCatalog
import ExplorerScripts
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// Where calls go: a server, its description and its credentials. Another profile is another value, made whole, so
/// nothing of one can outlive a switch.
public struct Destination: Sendable {
    /// Tells whether a call was made for this destination.
    public let id: UUID = UUID()
    /// The profile that it comes from.
    public let profile: Profile.Resolved?
    /// Where secrets come from.
    public var credentials: Credentials
    /// The address that the user named on the command line, which `-H` was written for.
    public var startURL: URL?
    /// The profile's own description, once it has been read.
    var ownDescription: APIDescription?
    /// A description that the user named beside the profile, or without one.
    var namedDescription: APIDescription?
    /// From `--base`.
    var givenBaseURL: URL?
    /// From `-H`.
    var givenHeaders: HTTPHeaders = [:]
    /// The replies that requests of a `.http` file take values from, by name. They are never stored.
    var exchanges: [String: Exchanged] = [:]
    /// What the scripts of saved requests have set.
    public var scriptValues: ScriptValues = ScriptValues()
    /// `nil` if scripts are not run.
    let scriptEngine: ScriptEngine?
    /// The flags' certificates and proxy, and the profile's.
    let connection: ConnectionOptions
    /// The same without the profile's certificates, which are for its own server.
    private var foreignConnection: ConnectionOptions
    private let otherProfiles: [Profile]

    init(_ chosen: Profile?, settings: SessionSettings, storage: Storage) throws {
        profile = try chosen?.resolved(in: settings.environment)
        connection = try settings.connection.completed(by: chosen, environment: settings.environment)
        scriptEngine = settings.scriptProgram.map(ScriptEngine.init)
        foreignConnection = settings.connection
        foreignConnection.proxy = connection.proxy
        otherProfiles = chosen == nil ? [] : ((try? storage.profiles()) ?? []).filter { $0.name != chosen?.name }
        credentials = Credentials(environment: settings.environment)
        guard let chosen else { return }
        credentials.rivals = RivalProfiles(of: chosen, among: otherProfiles, storage: storage)
        credentials.profileVariables = chosen.secrets
        credentials.commands = chosen.secretCommands.mapValues { SecretCommand($0, run: settings.runCommand) }
        let files = try? storage.secrets(ofProfile: chosen.name)
        credentials.signIns = SignIns(try files?.signIns() ?? [], in: files)
    }

    /// The description whose operations are called.
    public var description: APIDescription? { namedDescription ?? ownDescription }

    /// The URL that replaces the servers of `description`. Only a profile's own description keeps its servers.
    public var baseURL: URL? {
        if let stated = givenBaseURL ?? profile?.baseURL { return stated }
        guard let namedDescription else { return nil }
        return ownDescription?.catalog.serverURL ?? namedDescription.foundBaseURL
    }

    /// The server that a typed path belongs to.
    public var serverURL: URL? { baseURL ?? description?.catalog.serverURL }

    /// `serverURL`, without secrets.
    public var shownServer: String? { serverURL.map { CallSecrets().masking(address: $0.absoluteString) } }

    /// Whether a profile says where calls go. One that does not serves whatever is named with it.
    public var isSetByProfile: Bool { profile?.stored.namesServer ?? false }

    /// Whether a write needs the user's express consent.
    public var isProtected: Bool { profile?.stored.isProtected ?? false }

    /// The headers of `-H` and of the profile.
    public var commonHeaders: HTTPHeaders {
        HTTPHeaders((profile?.headers ?? [:]).filter { givenHeaders[$0.name] == nil } + givenHeaders)
    }

    /// The description that says how the secrets are sent. A `.http` file does not.
    var schemeCatalog: Catalog? {
        let named = namedDescription?.catalog
        return named?.securitySchemes.isEmpty ?? true ? ownDescription?.catalog ?? named : named
    }

    /// The servers that other profiles state.
    var otherServers: [URL] { otherProfiles.compactMap { $0.base.flatMap { URL(address: $0) } } }

    /// Whether `commonHeaders` were meant for this address's server. They do not follow a typed URL to another.
    public func sharesHeaders(with url: URL) -> Bool { [serverURL, startURL].contains { $0?.origin == url.origin } }

    /// Whether the address is on the server, or on another that the profile's own description names.
    public func includes(_ url: URL) -> Bool {
        serverURL?.origin == url.origin
            || (baseURL == nil && ownDescription?.catalog.schemesByOrigin[url.origin] != nil)
    }

    /// How a request to this address connects.
    public func connection(for url: URL) -> ConnectionOptions {
        withholdsCertificates(from: url) ? foreignConnection : connection
    }

    /// Whether the profile has certificates, and they are not for this address.
    func withholdsCertificates(from url: URL) -> Bool {
        guard let stored = profile?.stored, stored.cacert != nil || stored.cert != nil, isSetByProfile else {
            return false
        }
        return !includes(url) && Profile.origin(of: stored.source) != url.origin
    }

    /// Whether `source` is that of the profile's own description.
    func isOwn(source: String?) -> Bool {
        source != nil && profile?.stored.source.map(DescriptionLoader.location) == source
    }

    /// A command stands in for a sign-in, so it keeps to the profile's own server as that does.
    var isOnProfilesServer: Bool {
        guard let givenBaseURL else { return true }
        let servers = profile?.baseURL.map { [$0] } ?? (ownDescription ?? description)?.catalog.servers.map(\.url)
        return servers?.contains { $0?.origin == givenBaseURL.origin } ?? false
    }

    /// Why the profile's secrets were not used, to tell if a server refuses a call.
    var refusalAdvice: [String] {
        if !isOnProfilesServer, !credentials.commands.isEmpty {
            return ["The profile's command was not run, as its secret is for another server than --base names."]
        }
        guard let schemes = schemeCatalog?.securitySchemes.map(\.name) else { return [] }
        let known = schemes.isEmpty ? "none" : schemes.joined(separator: ", ")
        return credentials.profileNames.subtracting(schemes).sorted().map {
            "The profile names the scheme '\($0)', which the description lacks. It has: \(known)."
        }
    }

    /// Refuses to call the operations of another description while the profile's own server is unknown.
    func checkServerIsKnown() throws {
        guard let profile = profile?.stored, profile.source != nil, namedDescription != nil,
            givenBaseURL == nil, profile.base == nil, ownDescription?.catalog.serverURL == nil
        else { return }
        throw UsageError("@\(profile.name) names no server. Add it again with --base URL.")
    }

    /// Refuses an address of another profile, which a row or the history may hold.
    func checkIsNotAnothers(_ url: URL) throws {
        guard isSetByProfile, let server = serverURL, let name = profile?.stored.name else { return }
        let isOnOwnOrigin = includes(url) || isOwn(source: url.absoluteString)
        let owner = otherProfiles.first { other in
            guard let theirs = (other.base ?? other.source).flatMap({ URL(address: $0) }), theirs.origin == url.origin
            else { return false }
            // Two profiles may share an origin, and differ in their paths.
            let isNearer = other.base != nil && url.liesBelow(theirs) && !server.liesBelow(theirs)
            return isNearer || !isOnOwnOrigin
        }
        guard let owner else { return }
        throw CallProblems("This address is on the server of @\(owner.name), and @\(name) is in use.", at: .url)
    }
}

extension URL {
    /// Whether it is `base`, or has the origin of that and goes on from its path.
    public func liesBelow(_ base: URL) -> Bool {
        let segments = { (url: URL) in url.pathText(escaped: true).split(separator: "/") }
        return origin == base.origin && segments(self).starts(with: segments(base))
    }
}
