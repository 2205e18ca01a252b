/// One HTTP response, whatever its status.
public struct NetworkResponse: Sendable {
    /// The status code.
    public var status: Int {
        get { fields.value.status }
        _modify { yield &fields.value.status }
    }
    /// The final header fields, in order.
    public var headers: HTTPHeaders {
        get { fields.value.headers }
        _modify { yield &fields.value.headers }
    }
    /// The content, decompressed. Empty when it comes through `stream`.
    public var body: Data {
        get { fields.value.body }
        _modify { yield &fields.value.body }
    }
    /// The content as it arrives. Set only for a 2xx reply, if the call's context asks for a stream.
    public var stream: BodyStream? {
        get { fields.value.stream }
        _modify { yield &fields.value.stream }
    }
    /// The request that this answers, after every adapter and redirect.
    public var request: NetworkRequest? {
        get { fields.value.request }
        _modify { yield &fields.value.request }
    }
    /// What happened on the way. A client fills it in.
    public var trace: CallTrace {
        get { fields.value.trace }
        _modify { yield &fields.value.trace }
    }
    /// Lets an interceptor pass a value from its `intercept` to its decoding hook.
    public var attachments: Attachments {
        get { fields.value.attachments }
        _modify { yield &fields.value.attachments }
    }
    /// The phases of the exchange, from an engine that measures them.
    package var timings: CallTrace.Timings? {
        get { fields.value.timings }
        _modify { yield &fields.value.timings }
    }

    private struct Fields {
        var status: Int
        var headers: HTTPHeaders
        var body: Data
        var stream: BodyStream?
        var request: NetworkRequest?
        var trace: CallTrace = CallTrace()
        var attachments: Attachments = Attachments()
        var timings: CallTrace.Timings?
    }

    private var fields: CopyOnWrite<Fields>

    /// A response for a transport, an interceptor or a mock to return.
    public init(status: Int, headers: HTTPHeaders = [:], body: Data = Data()) {
        fields = CopyOnWrite(Fields(status: status, headers: headers, body: body))
    }

    /// The address that answered, after redirects.
    public var url: URL? { request?.url }

    /// Whether the status is 2xx, or is the 101 that has opened a WebSocket.
    public var isSuccess: Bool { (200..<300).contains(status) || (status == 101 && socket != nil) }

    package var socket: OpenedSocket? {
        get { attachments[OpenedSocket.self] }
        set { attachments[OpenedSocket.self] = newValue }
    }

    /// Whether it asks for the request to be sent elsewhere.
    package var isRedirect: Bool {
        ((301...303).contains(status) || status == 307 || status == 308) && headers["Location"] != nil
    }
}
