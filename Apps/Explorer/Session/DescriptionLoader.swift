import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// A description, and where it came from.
public struct APIDescription: Sendable {
    /// What it says.
    public let catalog: Catalog
    /// Its file or address, unless that cannot be opened again.
    public let source: String?

    /// A description that has been read already.
    public init(_ catalog: Catalog, source: String? = nil) {
        self.catalog = catalog
        self.source = source
    }
}

/// Opens a description with the files that it refers to, and decides which of them get the user's headers.
public struct DescriptionLoader: Sendable {
    private let session: Session

    /// A loader with the session's client, headers and profile.
    public init(_ session: Session) { self.session = session }

    /// Opens a path, an address, or `-` for standard input.
    ///
    /// The headers are meant for the API, and its description may be kept by someone else. So with a base URL, they go
    /// only to that server.
    /// - Parameter isForCall: Whether the headers have another use, and should go here only if they are asked for.
    public func load(_ source: String, isForCall: Bool = false) async throws -> APIDescription {
        guard let url = try TypedAddress.url(ofSource: source) else {
            let path = source == "-" ? "/dev/stdin" : source
            let catalog = try await Catalog.load(path, client: session.client)
            let location = Self.location(of: path)
            return APIDescription(catalog, source: location.hasPrefix("/dev/") ? nil : location)
        }
        var session = session
        if session.baseURL == nil { session.startURL = url }
        session.offerProfileSecrets(to: url.absoluteString)
        let client = Self.client(for: url, in: session, waitsForRefusal: isForCall && session.baseURL == nil)
        return APIDescription(try await Catalog.load(url.absoluteString, client: client), source: url.absoluteString)
    }

    /// The description that a reply holds, or `nil` if it is any other reply. `json` is its body, if that is JSON.
    public func description(in response: NetworkResponse, json: JSON?, of call: PreparedCall) async throws
        -> APIDescription?
    {
        guard response.isSuccess, json.map(Catalog.isDescription) ?? Catalog.isDescription(response.body) else {
            return nil
        }
        let url = call.request.url
        let client = Self.client(for: url, in: session, waitsForRefusal: false)
        let catalog = try await Catalog.load(response.body, from: response.url ?? url, client: client)
        // An address with a secret in it is not for a profile's form to show.
        return APIDescription(catalog, source: call.displayURL == url.absoluteString ? url.absoluteString : nil)
    }

    /// A source in the one spelling that `APIDescription.source` has.
    static func location(of source: String) -> String {
        if let url = try? TypedAddress.url(ofSource: source) { return url.absoluteString }
        return (try? Catalog.location(of: source).path) ?? source
    }

    private static func client(for url: URL, in session: Session, waitsForRefusal: Bool) -> NetworkClient {
        var client = session.client
        guard session.sharesHeaders(with: url),
            let call = try? session.prepare(CallSpec(.get, literal: url.absoluteString))
        else { return client }
        let headers = HeaderAdapter(call.request.headers, secretNames: call.request.secretNames)
        var attempts: [[any RequestAdapter]] = waitsForRefusal ? [[]] : []
        if !waitsForRefusal || !call.request.headers.isEmpty { attempts.append([headers]) }
        if !call.credentials.isEmpty { attempts.append([headers] + call.credentials.map(\.authenticator)) }
        client.interceptors.insert(Escalation(origin: url.origin, attempts: attempts), at: 0)
        return client
    }

    /// Shows one server more of the user's credentials each time that it refuses a request, and any other none.
    private struct Escalation: Interceptor {
        let origin: String
        /// At least one.
        let attempts: [[any RequestAdapter]]

        func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
            guard request.url.origin == origin else { return try await next(request, context: context) }
            var response = try await next(CompositeAdapter(attempts[0]).adapt(request), context: context)
            for adapters in attempts.dropFirst() where Diagnosis.isRefusal(status: response.status) {
                response = try await next(CompositeAdapter(adapters).adapt(request), context: context)
            }
            return response
        }
    }
}
