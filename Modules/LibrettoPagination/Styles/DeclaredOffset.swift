/// An offset that a schema declares. It is no guess, so it is not put on trial, and an empty page proves the end.
package struct DeclaredOffset: PagingStyle {
    private let parameter: PageParameter
    private let overlaps: Bool

    /// - Parameter overlaps: Whether the items can be told apart, so that each page may ask for the last one again.
    package init(_ parameter: PageParameter, overlaps: Bool) {
        self.parameter = parameter
        self.overlaps = overlaps
    }

    package var description: String { StandardPaging.offset(parameter: parameter).description }

    private var overlapping: StandardPaging { .offset(parameter: parameter, overlaps: true) }

    package func next(after page: FetchedPage) -> PageMarker? {
        guard !page.items.isEmpty, page.promise != .noMore else { return nil }
        return PageMarker(parameters: [parameter: JSON(page.offset(sentAs: parameter) + page.items.count)])
    }

    package func provesEnd(at page: FetchedPage) -> Bool { page.items.isEmpty }

    /// A page may be too short to overlap.
    package func _course(on page: FetchedPage) -> PagingCourse {
        let isPlain = !overlaps || (page.rule == nil && page.items.count < 3)
        return isPlain ? PagingCourse(next: next) : overlapping._course(on: page)
    }
}
