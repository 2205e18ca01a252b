import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// The one way from what the user asked for to what came back, for the command line and the explorer alike.
///
/// It holds the settings, the profile and the client. `prepare` turns a `CallSpec` into a `PreparedCall`, and `events`
/// sends that.
public struct Session: Sendable {
    /// What the command line settled.
    public let settings: SessionSettings
    /// The user's files.
    public let storage: Storage
    /// The profile in use.
    public private(set) var profile: Profile.Resolved?
    /// The description that is open.
    public private(set) var description: APIDescription?
    /// Where secrets come from.
    public var credentials: Credentials
    /// The address that the user named on the command line, which `-H` was written for.
    public var startURL: URL?
    /// The server that a search for the description settled on.
    public var foundBaseURL: URL?
    /// The replies that requests of a `.http` file take values from, by name. They are never stored.
    var exchanges: [String: Exchanged] = [:]
    /// Without any credentials.
    private(set) var client: NetworkClient
    /// Without cookies, for signing in.
    let plainTransport: any Transport
    /// Whether a transport was given, which then gets no cookies.
    private let replacesNetwork: Bool
    private var keepsCookiesWhileRunning: Bool = false
    private var cookieKeeper: CookieKeeper?
    /// The profile's commands, which remember what they printed.
    private var commands: [String: SecretCommand] = [:]

    /// - Parameter transport: Replaces the network.
    /// - Throws: `UsageError` if the settings name a profile that cannot be used, and `StorageError` for a damaged file.
    public init(_ settings: SessionSettings, transport: (any Transport)? = nil) throws {
        self.settings = settings
        storage = Storage(environment: settings.environment)
        credentials = Credentials(environment: settings.environment)
        var interceptors: [any Interceptor] = [RetryInterceptor(maxRetries: settings.retries)]
        if let log = settings.log { interceptors.append(LoggerInterceptor(including: .headers) { log($0.message) }) }
        plainTransport = transport ?? HTTPTransport(options: settings.connection)
        replacesNetwork = transport != nil
        client = NetworkClient(
            transport: plainTransport, parser: settings.parser,
            interceptors: interceptors, limits: settings.limits)
        guard let name = settings.profileName else { return }
        // A damaged file is a failure, and a name that it lacks is wrong usage.
        _ = try storage.profiles()
        do { try use(storage.profile(named: name)) } catch { throw UsageError("\(error)") }
    }

    /// The URL that replaces the description's servers. A flag wins over the profile.
    public var baseURL: URL? { settings.baseURL ?? profile?.baseURL ?? foundBaseURL }

    /// The server that a typed path belongs to.
    public var serverURL: URL? { baseURL ?? description?.catalog.servers.lazy.compactMap(\.url).first }

    /// The headers of `-H` and of the profile.
    public var commonHeaders: HTTPHeaders {
        HTTPHeaders((profile?.headers ?? [:]).filter { settings.headers[$0.name] == nil } + settings.headers)
    }

    /// Changes the profile. What was typed for one server is not for another, so it is forgotten.
    public mutating func use(_ chosen: Profile?) throws {
        let resolved = try chosen?.resolved(in: settings.environment)
        let signIns = try chosen.flatMap { try? storage.secrets(ofProfile: $0.name) }.map(SignIns.init) ?? SignIns()
        profile = resolved
        exchanges = [:]
        commands = (chosen?.secretCommands ?? [:]).mapValues { SecretCommand($0, run: settings.runCommand) }
        credentials = Credentials(environment: settings.environment)
        credentials.signIns = signIns
        offerProfileSecrets(to: description?.source)
        replaceCookies()
    }

    /// Gives servers their cookies back from now on, until the profile changes.
    public mutating func keepCookiesWhileRunning() {
        keepsCookiesWhileRunning = true
        replaceCookies()
    }

    /// Makes `description` the one that is open.
    public mutating func open(_ description: APIDescription) {
        self.description = description
        exchanges = [:]
        credentials.typed = [:]
        credentials.picked = []
        offerProfileSecrets(to: description.source)
        if cookieServer?.origin != cookieKeeper?.origin { replaceCookies() }
    }

    /// Opens the profile's description if the profile has secrets, since only that says how and where they are sent.
    public mutating func openProfileSource() async throws {
        guard let stored = profile?.stored, !stored.secrets.isEmpty || !stored.secretCommands.isEmpty else { return }
        try await openOwnDescription()
    }

    /// Opens the profile's description, if it names one.
    /// - Parameter acceptsCopy: Whether the cached copy will do without asking the server.
    public mutating func openOwnDescription(acceptsCopy: Bool = false) async throws {
        guard description == nil, let source = profile?.stored.source else { return }
        open(try await DescriptionLoader(self).load(source, isForCall: true, acceptsCopy: acceptsCopy))
    }

    /// Opens the profile's description for its schemes. Some servers show theirs only to those who have signed in.
    public mutating func openForSigningIn() async throws {
        do {
            try await openOwnDescription()
        } catch let error as NetworkError where error.kind == .unauthorized || error.kind == .forbidden {
            try? await openOwnDescription(acceptsCopy: true)
        }
    }

    /// Starts on an address that was named on the command line: a whole one, or a path on the profile's server.
    public mutating func start(at text: String) async throws -> URL {
        let reference = ProfileReference(text)
        // With a base URL, the description is wanted only for its schemes.
        if reference != nil { try await openOwnDescription(acceptsCopy: baseURL != nil) }
        try await openProfileSource()
        let path = reference?.path ?? text
        let isPath =
            reference != nil || !TypedAddress.hasScheme(text) && (baseURL != nil || TypedAddress.url(text) == nil)
        if isPath, baseURL == nil { try await openOwnDescription() }
        let base = isPath ? serverURL : nil
        guard let url = TypedAddress.url(base.map { TypedAddress.joining(path, to: $0.absoluteString) } ?? path) else {
            throw UsageError(TypedAddress.explanation + " A path needs --base.")
        }
        startURL = url
        return url
    }

    /// Without a base URL, a profile's `source` says whose its secrets are, so no other description gets them.
    mutating func offerProfileSecrets(to source: String?) {
        let own = profile?.stored.source.map(DescriptionLoader.location)
        let isTheirs = baseURL != nil || own == nil || own == source
        credentials.profileVariables = isTheirs ? profile?.stored.secrets ?? [:] : [:]
        // A command stands in for a sign-in, so it keeps to its own origin as that does.
        let servers = profile?.baseURL.map { [$0] } ?? description?.catalog.servers.compactMap(\.url) ?? []
        let isOwnServer = settings.baseURL.map { base in servers.contains { $0.origin == base.origin } } ?? true
        credentials.commands = isTheirs && isOwnServer ? commands : [:]
    }

    /// Why the profile's secrets were not used, to tell if a server refuses a call.
    var profileAdvice: [String] {
        let names = Set(commands.keys).union((profile?.stored.secrets ?? [:]).keys)
        guard !names.isEmpty else { return [] }
        if settings.baseURL != nil, credentials.commands.count < commands.count {
            return ["The profile's command was not run, as its secret is for another server than --base names."]
        }
        if credentials.profileNames.isEmpty {
            return ["The profile's secrets were not sent, as they are for its \"source\". --base names another server."]
        }
        guard let schemes = description?.catalog.securitySchemes.map(\.name) else { return [] }
        let known = schemes.isEmpty ? "none" : schemes.joined(separator: ", ")
        return names.subtracting(schemes).sorted().map {
            "The profile names the scheme '\($0)', which the description lacks. It has: \(known)."
        }
    }

    /// Whether `commonHeaders` were meant for this address's server. They do not follow a typed URL to another.
    public func sharesHeaders(with url: URL) -> Bool { [serverURL, startURL].contains { $0?.origin == url.origin } }

    /// Checks a call and builds its request. Nothing is sent.
    /// - Throws: `CallProblems` with every fault at once, or `CatalogError` if there is no server to send it to.
    public func prepare(_ spec: CallSpec) throws -> PreparedCall {
        var builder = CallBuilder(spec, in: self)
        return try builder.build()
    }

    /// Sends `call` once the sequence is read.
    public func events(of call: PreparedCall, as delivery: CallEvents.Delivery, reportingProgress: Bool = false)
        -> CallEvents
    {
        CallEvents(
            client: client(for: call), list: settings.list.request(for: call), settings: settings, delivery: delivery,
            reportsProgress: reportingProgress)
    }

    /// Reads a response to `call` as the first page of a list, which one record is not. Nothing is sent.
    public func firstPage(of call: PreparedCall, in response: NetworkResponse) throws -> Page<JSON> {
        let page = try client(for: call).page(settings.list.request(for: call), from: response)
        guard RecordSigns(call, settings: settings).isRecord(page) else { return page }
        throw NetworkError(
            .paging, cause: PagingError(.itemsNotFound, "The response is one record."), response: response)
    }

    /// The credentials are outermost, so that `-v` logs them as sent and every page gets them.
    private func client(for call: PreparedCall) -> NetworkClient {
        var signedIn = client
        signedIn.interceptors = call.credentials.map(interceptor) + client.interceptors
        if let name = call.awaited.first { signedIn.interceptors.insert(AwaitedRequestGuard(name: name), at: 0) }
        if let source = call.source, !source.followsRedirects { signedIn.limits.maxRedirects = 0 }
        return signedIn
    }

    /// What sends a credential, and renews it if it is a sign-in that expires.
    func interceptor(for credential: Credential) -> any Interceptor {
        credential.signIn.flatMap { credentials.signIns.renewer(of: $0, transport: plainTransport) }
            ?? credential.authenticator
    }

    /// The server whose cookies the profile keeps between runs.
    private var cookieServer: URL? { profile?.stored.keepsCookies ?? false ? serverURL : nil }

    private mutating func replaceCookies() {
        guard !replacesNetwork else { return }
        let files = profile.flatMap { try? storage.secrets(ofProfile: $0.stored.name) }
        cookieKeeper = cookieServer.flatMap { server in files.map { CookieKeeper(for: server, in: $0) } }
        let jars = OriginJars(kept: cookieKeeper, servesOthers: keepsCookiesWhileRunning, options: settings.connection)
        client.transport = cookieKeeper != nil || keepsCookiesWhileRunning ? jars : plainTransport
        client.interceptors = client.interceptors.filter { !($0 is CookieKeeper) } + [cookieKeeper].compactMap { $0 }
    }
}
