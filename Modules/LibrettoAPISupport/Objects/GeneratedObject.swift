/// A generated model of a JSON object. It keeps the members that it has no property for, and sends them back.
///
/// Its keys are the description's own, so the key strategies of `FastJSONParser` and `FastJSONEncoder` pass it by.
public protocol GeneratedObject: Codable, Hashable, Sendable, CustomReflectable {
    /// Shows `visitor` each member beside the same member of `other`.
    ///
    /// This one list serves encoding, `==`, hashing and printing, which keeps a large package quick to compile.
    func visitMembers(with other: Self, by visitor: inout some MemberVisitor)
}

extension GeneratedObject {
    /// Writes the members under the description's keys.
    public func encode(to encoder: any Encoder) throws { try encode(to: encoder, tags: nil) }

    func encode(to encoder: any Encoder, tags: CaseTags?) throws {
        var writer = ObjectWriter(encoder, tags: tags)
        visitMembers(with: self, by: &writer)
        try writer.finish()
    }

    /// Compares the values. Whether a member that is `nil` was `null` or missing makes no difference.
    public static func == (left: Self, right: Self) -> Bool {
        var comparison = MemberComparison()
        left.visitMembers(with: right, by: &comparison)
        return comparison.isEqual
    }

    /// Hashes what `==` compares.
    public func hash(into hasher: inout Hasher) {
        var hashing = MemberHashing(hasher: hasher)
        visitMembers(with: self, by: &hashing)
        hasher = hashing.hasher
    }

    /// It is here so that the compiler need not write one for each type.
    public var hashValue: Int { Hasher.value(of: self) }

    /// The members that have a value, under their keys.
    public var customMirror: Mirror {
        var listing = MemberListing()
        visitMembers(with: self, by: &listing)
        return Mirror(self, children: listing.described + listing.further, displayStyle: .struct)
    }
}
