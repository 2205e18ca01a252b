extension NetworkClient {
    /// A client on a new `HTTPTransport`. Keep it for the life of the program, so that connections are reused.
    public init(
        baseURL: URL? = nil, parser: any BodyParser = FastJSONParser(), interceptors: [any Interceptor] = [],
        limits: CallLimits = CallLimits()
    ) {
        self.init(
            baseURL: baseURL, transport: HTTPTransport(), parser: parser, interceptors: interceptors, limits: limits)
    }

    /// A client on a new `HTTPTransport` that asks `serverProvider` for the base URL on every call.
    public init(
        serverProvider: any ServerProvider, parser: any BodyParser = FastJSONParser(),
        interceptors: [any Interceptor] = [], limits: CallLimits = CallLimits()
    ) {
        self.init(
            serverProvider: serverProvider, transport: HTTPTransport(), parser: parser, interceptors: interceptors,
            limits: limits)
    }
}
