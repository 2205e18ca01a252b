/// A generated type for a string with known values. It is not an enum, which would fail when the server adds one.
public protocol GeneratedChoice: RawRepresentable<String>, Codable, Hashable, Sendable, CaseIterable,
    CustomStringConvertible
{
    /// The values that the description lists.
    static var knownValues: [String] { get }

    /// Any string will do.
    init(rawValue: String)
}

extension GeneratedChoice {
    /// The values that the description lists, in its order.
    public static var allCases: [Self] { knownValues.map { Self(rawValue: $0) } }

    /// The same string as `other`, such as a status that one operation returns and another filters by.
    public init(_ other: some GeneratedChoice) { self.init(rawValue: other.rawValue) }

    /// Whether the description lists it.
    public var isKnown: Bool { Self.knownValues.contains(rawValue) }

    /// The string.
    public var description: String { rawValue }
}
