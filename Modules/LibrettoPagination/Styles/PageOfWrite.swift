/// A page that came as the result of a write, which is never sent again for more.
package struct PageOfWrite: PagingStyle {
    package init() {}

    package func next(after page: FetchedPage) throws -> PageMarker? {
        guard !provesEnd(at: page) else { return nil }
        let ending = ListEnding(.incomplete, "A write is sent only once, so no further page was asked for.")
        throw PagingError(.doubtedEnd, ending: ending)
    }

    package func provesEnd(at page: FetchedPage) -> Bool { page.items.isEmpty || page.promise == .noMore }
}
