/// The way from one page to the next. The client guards any style against loops and against a short result.
public protocol PagingStyle: Sendable, CustomStringConvertible {
    /// The marker of the page after `page`, or `nil` at the end of the list.
    func next(after page: FetchedPage) throws -> PageMarker?
    /// The marker of the page before, for a walk that began in the middle. The default is `nil`.
    func previous(before page: FetchedPage) -> PageMarker?
    /// Whether the server itself says that `page`, which has no next marker, is the last. The default is `false`, which
    /// leaves the proof to a total, a flag or an empty page.
    func provesEnd(at page: FetchedPage) -> Bool
}

extension PagingStyle {
    public func previous(before page: FetchedPage) -> PageMarker? { nil }

    public func provesEnd(at page: FetchedPage) -> Bool { false }

    /// The name of the type.
    public var description: String { "\(Self.self)" }
}
