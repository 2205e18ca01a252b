/// One HTTP response, whatever its status.
public struct NetworkResponse: Sendable {
    /// The status code.
    public var status: Int
    /// The final header fields, in order.
    public var headers: HTTPHeaders
    /// The content, decompressed. Empty when it comes through `stream`.
    public var body: Data
    /// The content as it arrives. Set only for a 2xx reply to a call whose context `isStreaming`.
    public var stream: BodyStream?
    /// The request that this answers, after every adapter and redirect.
    public var request: NetworkRequest?
    /// What happened on the way. A client fills it in.
    public var trace: CallTrace = CallTrace()
    /// Lets an interceptor pass a value from its `intercept` to its decoding hook.
    public var attachments: Attachments = Attachments()
    /// The phases of the exchange, from an engine that measures them.
    package var timings: CallTrace.Timings?

    /// A response for a transport, an interceptor or a mock to return.
    public init(status: Int, headers: HTTPHeaders = [:], body: Data = Data()) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    /// The address that answered, after redirects.
    public var url: URL? { request?.url }

    /// Whether the status is 2xx.
    public var isSuccess: Bool { (200..<300).contains(status) }
}
