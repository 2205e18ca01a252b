import LibrettoCore
import LibrettoErrors

#if os(Linux)
import LibrettoCurl
#else
import LibrettoURLSession
#endif

/// The transport for real servers: an engine, with redirects, cookies and the call's limits added.
///
/// Copies share their connections. Nothing has to be shut down.
public struct HTTPTransport: Transport {
    private let engine: any Transport
    private let cookies: CookieJar?

    /// Uses the platform's engine: libcurl on Linux and URLSession on Apple's. Without a jar, no cookie is kept.
    public init(options: ConnectionOptions = ConnectionOptions(), cookies: CookieJar? = nil) {
        #if os(Linux)
        self.init(engine: CurlEngine(options: options), cookies: cookies)
        #else
        self.init(engine: URLSessionEngine(options: options), cookies: cookies)
        #endif
    }

    /// Uses any transport that makes exactly one exchange and follows no redirect.
    public init(engine: any Transport, cookies: CookieJar? = nil) {
        self.engine = engine is any Engine ? engine : SupervisedEngine(engine: engine)
        self.cookies = cookies
    }

    public func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        var request = request
        var redirects = 0
        while true {
            let response = try await attempt(request, context: context)
            let limit = context.limits.maxRedirects
            guard limit > 0,
                let next = try Redirect.request(after: response, to: request, ofWebSocket: context.opensWebSocket)
            else { return response }
            guard redirects < limit else {
                throw NetworkError(
                    .redirect, "There were more redirects than the limit of \(limit).", response: response)
            }
            redirects += 1
            context.record(.redirect, url: next.url, status: response.status)
            request = next
        }
    }

    private func attempt(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        let request = cookies?.adding(to: request) ?? request
        do {
            if let deadline = context.deadline, deadline <= .now { throw NetworkError.pastDeadline(context) }
            var response = try await engine.send(request, context: context)
            if response.request == nil { response.request = request }
            cookies?.store(from: response.headers, for: request.url)
            context.record(.attempt, url: request.url, status: response.status, timings: response.timings)
            return response
        } catch {
            let error = NetworkError.wrapping(error, request: request)
            context.record(.attempt, (error as? NetworkError)?.reason ?? "Cancelled.", url: request.url)
            throw error
        }
    }
}

extension HTTPTransport: IdentifyingTransport {
    package func sender(of request: NetworkRequest) -> Sender {
        let request = cookies?.adding(to: request) ?? request
        return (engine as? any Engine)?.sender(of: request) ?? Sender(request: request)
    }
}
