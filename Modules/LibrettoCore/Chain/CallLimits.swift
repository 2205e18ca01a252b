/// The bounds on one call. Past any of them comes an error that names it.
public struct CallLimits: Hashable, Sendable {
    /// The time for the whole call, with its redirects and retries.
    ///
    /// When `nil`, a buffered call has 60 seconds, and one that streams either body has only `idleTimeout`.
    public var timeout: Duration?
    /// How long a call that streams may wait on the network with no byte moving.
    public var idleTimeout: Duration
    /// The most bytes of a buffered body, after decompression, and of one line or event of a stream.
    public var maxBodySize: Int
    /// The most redirects to follow. At 0, a redirect is handed back as the response.
    public var maxRedirects: Int

    /// The default bounds, but for those given.
    public init(
        timeout: Duration? = nil, idleTimeout: Duration = .seconds(60), maxBodySize: Int = 256 << 20,
        maxRedirects: Int = 20
    ) {
        self.timeout = timeout
        self.idleTimeout = idleTimeout
        self.maxBodySize = maxBodySize
        self.maxRedirects = maxRedirects
    }

    package static let bufferedTimeout: Duration = Duration.seconds(60)
}
