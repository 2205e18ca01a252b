/// The items of a list, holding one page at a time. Each loop over it starts afresh.
public struct ItemSequence<Element: Sendable>: AsyncSequence, Sendable {
    let pages: PageSequence<Element>

    public func makeAsyncIterator() -> Iterator { Iterator(pages: pages.makeAsyncIterator()) }

    /// Walks the items. After an error, `next()` tries the same page again.
    public struct Iterator: AsyncIteratorProtocol, Sendable {
        var pages: PageSequence<Element>.Iterator
        private var waiting: ArraySlice<Element> = []
        private var place: PageMarker?

        init(pages: PageSequence<Element>.Iterator) { self.pages = pages }

        /// The place of the item that `next()` gives, even in the middle of a page, or `nil` at the end.
        public var marker: PageMarker? {
            guard !waiting.isEmpty, var marker = place else { return pages.marker }
            marker.skip += waiting.startIndex
            return marker
        }

        public mutating func next() async throws -> Element? {
            try Task.checkCancellation()
            while waiting.isEmpty {
                let skipped = pages.marker?.skip ?? 0
                guard let page = try await pages.next() else { return nil }
                (waiting, place) = (page.elements[...], page.current)
                place?.skip = skipped
            }
            return waiting.popFirst()
        }
    }
}
