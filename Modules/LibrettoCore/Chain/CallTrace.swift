/// What happened during a call: its attempts, redirects, retries and cache results, with their times.
public struct CallTrace: Sendable {
    /// One step of a call.
    public struct Event: Sendable {
        /// What sort of step it was. Interceptors may add their own.
        public struct Kind: RawRepresentable, Hashable, Sendable {
            /// The word that a printed trace shows.
            public let rawValue: String

            /// A kind of your own.
            public init(rawValue: String) { self.rawValue = rawValue }

            /// One exchange with a server ended, with a status or a failure.
            public static var attempt: Kind { Kind(rawValue: "attempt") }
            /// A redirect is being followed to `url`.
            public static var redirect: Kind { Kind(rawValue: "redirect") }
            /// The request is going to be sent again.
            public static var retry: Kind { Kind(rawValue: "retry") }
            /// A token was refreshed, or waited for.
            public static var refresh: Kind { Kind(rawValue: "refresh") }
            /// The cache was consulted. The note starts with the result, such as `hit`, `miss` or `revalidated`.
            public static var cache: Kind { Kind(rawValue: "cache") }
            /// A download goes on from a partial file, or the note says why it does not.
            public static var resume: Kind { Kind(rawValue: "resume") }
        }

        /// What sort of step it was.
        public let kind: Kind
        /// How long after the start of the call it was recorded.
        public let time: Duration
        /// A few words on the step.
        public let note: String
        /// The address concerned, not redacted. The event's description redacts it.
        public let url: URL?
        /// The status that came back, if one did.
        public let status: Int?
        /// The phases of an attempt, where the engine measures them.
        public let timings: Timings?
    }

    /// When each phase of an exchange ended, from its start. Phases that a reused connection skips are zero.
    public struct Timings: Hashable, Sendable {
        /// The host's address was known.
        public var nameLookup: Duration
        /// The connection was open.
        public var connect: Duration
        /// The TLS handshake was done.
        public var tls: Duration
        /// The first byte of the response came.
        public var firstByte: Duration
        /// The response was handed over.
        public var total: Duration

        /// Timings for an engine of your own to report.
        public init(
            nameLookup: Duration = .zero, connect: Duration = .zero, tls: Duration = .zero, firstByte: Duration = .zero,
            total: Duration = .zero
        ) {
            self.nameLookup = nameLookup
            self.connect = connect
            self.tls = tls
            self.firstByte = firstByte
            self.total = total
        }
    }

    /// The steps, oldest first.
    public let events: [Event]

    /// A trace with no events.
    public init() { events = [] }

    init(events: [Event]) { self.events = events }
}
