/// How a walk knew that its list was over, or why it could not know.
public struct ListEnding: Hashable, Sendable, CustomStringConvertible {
    /// What the end rests on. The first four are proof. Later releases may add more that are not.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        /// The server stopped sending its link or cursor, or sent an empty one.
        public static let markerWithdrawn: Kind = Kind(rawValue: "markerWithdrawn")
        /// A flag such as `has_more` says so, and nothing contradicts it.
        public static let flag: Kind = Kind(rawValue: "flag")
        /// As many items or pages came as the server stated.
        public static let totalReached: Kind = Kind(rawValue: "totalReached")
        /// A style that had already brought new items brought none.
        public static let emptyPage: Kind = Kind(rawValue: "emptyPage")

        /// Nothing showed whether there is more. `fields` has whatever the reply holds that is not understood.
        public static let noEvidence: Kind = Kind(rawValue: "noEvidence")
        /// The reply still has a link or a cursor, in `fields`, which led to nothing new.
        public static let markerRemains: Kind = Kind(rawValue: "markerRemains")
        /// The first page showed, in `fields`, that items lie on its other side.
        public static let startInDoubt: Kind = Kind(rawValue: "startInDoubt")
        /// A GraphQL query does not ask for its connection's `pageInfo`.
        public static let missingPageInfo: Kind = Kind(rawValue: "missingPageInfo")
        /// The items stopped where a server is likely to cut off a search.
        public static let likelyCapped: Kind = Kind(rawValue: "likelyCapped")
        /// A last-item style went by a value that items share, such as a date.
        public static let tiedKeys: Kind = Kind(rawValue: "tiedKeys")
    }

    /// What the end rests on.
    public let kind: Kind
    /// A sentence for the developer. It names fields and counts, and never holds a marker's value.
    public let reason: String
    /// The body paths and headers that leave an assumed end in doubt, likeliest first, as `automatic(next:)` takes them.
    public let fields: [String]

    /// Whether the server showed that the list is over. If not, there may be more items.
    public var isProven: Bool { [.markerWithdrawn, .flag, .totalReached, .emptyPage].contains(kind) }

    public var description: String { reason }

    init(_ kind: Kind, _ reason: String, fields: [String] = []) {
        self.kind = kind
        self.reason = reason
        self.fields = fields
    }

    /// An assumed end, with a further sentence. A proven one needs none.
    func adding(_ sentence: String) -> ListEnding {
        isProven ? self : ListEnding(kind, reason + " " + sentence, fields: fields)
    }
}
