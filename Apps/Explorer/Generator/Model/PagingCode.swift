/// How an exported route is read page by page.
struct PagingCode {
    let element: Shape
    /// `nil` leaves the place of the items to detection.
    let keyPath: JSONPath?
    /// A Swift expression.
    let style: String
}
