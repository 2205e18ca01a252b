import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// What one saved request takes from the replies so far, with a stand-in for each value that is not there.
///
/// The stand-ins let a request be checked and exported before anything is sent. A call that holds one is never sent.
struct RepliedValues {
    private(set) var texts: [String: String] = [:]
    private var lacking: [ReplyReference] = []
    private let answered: [String: Exchanged]

    init(_ references: [ReplyReference], of template: RequestTemplate?, in session: Session) {
        answered = session.destination.exchanges
        let startOfAddress = template?.addressReference?.variable
        for (index, reference) in references.enumerated() {
            let isWholeAddress = reference.variable == startOfAddress
            if let exchange = answered[reference.request], let value = reference.value(in: exchange) {
                let isRelative = isWholeAddress && (reference.isAddress || value.hasPrefix("/"))
                let resolved = isRelative ? URL(string: value, relativeTo: exchange.url)?.absoluteString : nil
                texts[reference.variable] = resolved ?? value
                continue
            }
            lacking.append(reference)
            var start = reference.isAddress ? "/" : ""
            if isWholeAddress {
                let root = session.baseURL.flatMap { URL(string: "/", relativeTo: $0)?.absoluteString }
                start = root ?? "https://reply.invalid/"
            }
            // A number is valid inside a JSON string and outside one.
            texts[reference.variable] = start + String(731_059_284_600 + index)
        }
    }

    /// The names of the requests that have to be sent first, for the variables that are in use.
    /// - Throws: `CallProblems` if a request was answered, and the value is not there.
    func awaited(by isUsed: (String) -> Bool) throws -> [String] {
        let used = lacking.filter { isUsed($0.variable) }
        if let absent = used.first(where: { answered[$0.request] != nil }) {
            throw CallProblems("'\(absent.request)' gave no value for {{\(absent.variable)}}.", at: nil)
        }
        return used.map(\.request)
    }
}

/// Stands in the way of a call that holds stand-ins.
struct AwaitedRequestGuard: Interceptor {
    let name: String

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        throw NetworkError(.encoding, "The request needs the reply to '\(name)'. Send that first.")
    }
}

extension Catalog {
    /// The request that `call` needs a reply to before it can be sent.
    public func endpoint(awaitedBy call: PreparedCall) -> Endpoint? {
        call.awaited.first.flatMap(endpoint(givingValuesAs:))
    }

    /// Every request that `endpoint` may take values from, at first hand or not.
    public func endpoints(neededBy endpoint: Endpoint) -> [Endpoint] {
        var found: [Endpoint] = []
        var seen: Set<String> = []
        var pending = [endpoint]
        while let next = pending.popLast() {
            let names = (next.template?.references ?? []).map(\.request).filter { seen.insert($0).inserted }
            let needed = names.compactMap(self.endpoint(givingValuesAs:))
            found += needed
            pending += needed
        }
        return found
    }

    /// A title may spell another request's name, and only the one with `# @name` is taken from.
    public func endpoint(givingValuesAs name: String) -> Endpoint? {
        endpoints.first { $0.operationID == name && !($0.template?.source?.taken.isEmpty ?? true) }
    }
}

extension Session {
    /// Keeps a reply in memory, if other requests take values from it.
    public mutating func remember(_ response: NetworkResponse, to call: PreparedCall) {
        guard let name = call.source?.taken.first?.request else { return }
        destination.exchanges[name] = Exchanged(call.request, response)
    }

    /// The whole reply to `call`, whatever its status.
    public func response(to call: PreparedCall) async throws -> NetworkResponse {
        for try await case .head(let response) in events(of: call, as: .whole) { return response }
        throw CancellationError()
    }
}
