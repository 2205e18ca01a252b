/// Why a list could not be followed to its end. It is the `cause` of a `NetworkError`.
public struct PagingError: Error, Hashable, Sendable, CustomStringConvertible {
    /// A sort of paging failure. Later releases may add more.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        /// The body has no list of items, or several. A collection key path settles it.
        public static let itemsNotFound: Kind = Kind(rawValue: "itemsNotFound")
        /// There are signs of more items and no known way to ask for them. An explicit style settles it.
        public static let unknownStyle: Kind = Kind(rawValue: "unknownStyle")
        /// A marker or a page came a second time, or empty pages did not end.
        public static let repeated: Kind = Kind(rawValue: "repeated")
        /// The list ended short of its stated total, or the server said that it left items out.
        public static let incomplete: Kind = Kind(rawValue: "incomplete")
    }

    /// What went wrong.
    public let kind: Kind
    /// A sentence for the developer. It names fields and counts, and never holds a marker's value.
    public let description: String

    public init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
