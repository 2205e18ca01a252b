/// How a decoded object wrote what its properties cannot show, so that it is encoded the same way.
public struct WireSpelling: Sendable {
    /// How a member can be written otherwise than encoding would.
    enum Oddity {
        /// It was `null` rather than missing.
        case null
        /// It was a number in a string.
        case quoted
    }

    /// `nil` while there are none, which is quicker to copy than an empty array.
    private var members: [(key: String, oddity: Oddity)]?

    /// That of an object which was not decoded.
    public init() {}

    var count: Int { members?.count ?? 0 }

    mutating func note(_ oddity: Oddity, forKey key: String) {
        if members == nil {
            members = []
            members?.reserveCapacity(8)
        }
        members?.append((key, oddity))
    }

    func has(_ oddity: Oddity, forKey key: String) -> Bool {
        members?.contains { $0.oddity == oddity && $0.key == key } ?? false
    }
}
