/// The pages of a list, fetched one at a time. Each loop over it starts afresh.
public struct PageSequence<Item: Sendable>: AsyncSequence, Sendable {
    let client: NetworkClient
    let request: PaginationRequest<Item>

    public func makeAsyncIterator() -> Iterator { Iterator(pages: self, marker: request.startingMarker) }

    /// Walks the pages. After an error, `next()` tries the same page again.
    public struct Iterator: AsyncIteratorProtocol, Sendable {
        let pages: PageSequence
        /// The page that `next()` fetches, or `nil` at the end.
        public internal(set) var marker: PageMarker?

        public mutating func next() async throws -> Page<Item>? {
            guard let current = marker else { return nil }
            try Task.checkCancellation()
            let page = try await pages.client.page(pages.request.with(marker: current))
            marker = page.next
            // The look past the end of a list without markers is not a page of it.
            return current.isTentative && page.elements.isEmpty && page.next == nil ? nil : page
        }
    }
}
