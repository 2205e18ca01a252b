/// A generated enum for a value that is one of several types.
///
/// A discriminator chooses the case, and then the value has to decode as that. Without one, the case is that which fits
/// best. A value that fits none, or several equally, is kept whole in `unknown`.
public protocol GeneratedUnion: Codable, Hashable, Sendable {
    /// Keeps what `describeCases` adds.
    static var unionCases: UnionCases<Self> { get }

    /// Adds every case but `unknown`.
    static func describeCases(to cases: inout UnionCases<Self>.Builder)

    /// A value that fits no case, or several equally.
    static func unknown(_ value: JSON) -> Self

    /// Shows `visitor` the value, with the position of its case in `unionCases`.
    func visitCase(by visitor: inout CaseVisitor)
}

extension GeneratedUnion {
    /// Chooses the case.
    public init(from decoder: any Decoder) throws { self = try Self.unionCases.decode(from: decoder) }

    /// Encodes the case's value. It adds a discriminator that is missing, and throws if one names another case.
    public func encode(to encoder: any Encoder) throws {
        var visitor = CaseVisitor(writingTo: encoder, tags: Self.unionCases.tags)
        visitCase(by: &visitor)
        if let failure = visitor.failure { throw failure }
    }

    /// Compares the cases and their values.
    public static func == (left: Self, right: Self) -> Bool { left.content == right.content }

    /// Hashes the case and its value.
    public func hash(into hasher: inout Hasher) { hasher.combine(content) }

    /// It is here so that the compiler need not write one for each type.
    public var hashValue: Int { Hasher.value(of: self) }

    private var content: CaseVisitor.Content? {
        var visitor = CaseVisitor(writingTo: nil, tags: [])
        visitCase(by: &visitor)
        return visitor.content
    }
}

/// What a `GeneratedUnion` shows its value to. It encodes the value, or else keeps it to be compared.
public struct CaseVisitor {
    struct Content: Hashable {
        let position: Int
        let value: AnyHashable
    }

    private(set) var content: Content?
    private(set) var failure: (any Error)?
    private let encoder: (any Encoder)?
    private let tags: [CaseTags?]

    init(writingTo encoder: (any Encoder)?, tags: [CaseTags?]) {
        self.encoder = encoder
        self.tags = tags
    }

    /// A case that holds a generated object.
    public mutating func visit(_ position: Int, object: some GeneratedObject) {
        guard let encoder else { return visit(position, object) }
        do { try object.encode(to: encoder, tags: tags[position]) } catch { failure = error }
    }

    /// Any other case. That of `unknown` has the position -1.
    public mutating func visit(_ position: Int, _ value: some Encodable & Hashable) {
        guard let encoder else {
            content = Content(position: position, value: value)
            return
        }
        do { try encoder.write(value) } catch { failure = error }
    }
}
