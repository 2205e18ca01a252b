/// Builds a route's request, sends it through the interceptors, checks the status and decodes the body.
///
/// It is a cheap value. A changed copy shares the transport, and so its connections.
public struct NetworkClient: Sendable {
    /// The end of the chain.
    public var transport: any Transport
    /// Decodes bodies, unless a route has its own.
    public var parser: any BodyParser
    /// The layers around the transport, outermost first.
    public var interceptors: [any Interceptor]
    /// The time and size bounds of each call.
    public var limits: CallLimits
    /// Gives the error that a failed call throws in place of its `NetworkError`, or `nil` to keep that.
    ///
    /// It runs last, so interceptors, and the calls that refresh a token, still see the `NetworkError`.
    public var mapError: (@Sendable (NetworkError) -> (any Error)?)?

    package var builder: RequestBuilder
    var uploadProgress: TransferProgress.Handler?
    var downloadProgress: TransferProgress.Handler?

    /// A client for one base URL. Without one, each route needs its own.
    public init(
        baseURL: URL? = nil, transport: any Transport, parser: any BodyParser = FastJSONParser(),
        interceptors: [any Interceptor] = [], limits: CallLimits = CallLimits()
    ) {
        self.transport = transport
        self.parser = parser
        self.interceptors = interceptors
        self.limits = limits
        builder = RequestBuilder(server: baseURL.map(FixedServer.init))
    }

    /// A client that asks `serverProvider` for the base URL on every call.
    public init(
        serverProvider: any ServerProvider, transport: any Transport, parser: any BodyParser = FastJSONParser(),
        interceptors: [any Interceptor] = [], limits: CallLimits = CallLimits()
    ) {
        self.init(transport: transport, parser: parser, interceptors: interceptors, limits: limits)
        builder.server = serverProvider
    }

    /// How parameters become a body, unless a route has its own encoding. The default is JSON.
    public var bodyEncoding: any ParameterEncoding {
        get { builder.bodyEncoding }
        set { builder.bodyEncoding = newValue }
    }

    /// How parameters become a query, unless a route has its own encoding.
    public var queryEncoding: QueryEncoding {
        get { builder.queryEncoding }
        set { builder.queryEncoding = newValue }
    }

    /// The origins that get the client's credentials, besides that of its base URL. Only the scheme, host and port count.
    public var credentialOrigins: [URL] {
        get { builder.credentialOrigins }
        set { builder.credentialOrigins = newValue }
    }

    /// A copy whose calls report the bytes they send. `handler` runs on the transport's thread and must not block.
    public func onUploadProgress(_ handler: @escaping TransferProgress.Handler) -> NetworkClient {
        var client = self
        client.uploadProgress = handler
        return client
    }

    /// A copy whose calls report the bytes they receive. `handler` runs on the transport's thread and must not block.
    public func onDownloadProgress(_ handler: @escaping TransferProgress.Handler) -> NetworkClient {
        var client = self
        client.downloadProgress = handler
        return client
    }

    /// `error` as the caller gets it. Each public call ends in this, and no step within one uses it.
    package func mapped(_ error: any Error) -> any Error {
        guard let mapError, let failure = error as? NetworkError, !NetworkError.isNeededWhole else { return error }
        return mapError(failure) ?? error
    }

    private struct FixedServer: ServerProvider {
        let baseURL: URL
    }
}
