import ExplorerScreen

/// Where the bars and the panes stand.
struct ScreenLayout {
    /// From this width on, the endpoints stay in view beside the form and the result.
    private static let wide: Int = 130

    let header: Rect
    let body: Rect
    let footer: Rect
    private(set) var panes: [Pane: Rect] = [:]

    /// `nil` if the window is too small.
    init?(_ window: Window, endpoints: EndpointList?, form: RequestForm?, formHasResult: Bool) {
        guard window.size.width >= 30, window.size.height >= 8 else { return nil }
        let screen = Rect(width: window.size.width, height: window.size.height)
        let (upper, lastRow) = screen.split(top: screen.height - 1)
        let (firstRow, middle) = upper.split(top: window.isFullScreen ? 0 : 1)
        header = firstRow.inset(x: 1)
        body = middle
        footer = lastRow.inset(x: 1)

        let listWidth = endpoints?.wantedWidth ?? 0
        let (left, right) = body.split(left: min(body.width / 2, max(44, body.width * 3 / 8, listWidth)))
        let showsList = endpoints != nil && body.width >= Self.wide
        switch window.focus {
        case _ where window.isFullScreen: panes[window.focus] = body
        case .endpoints, .docs:
            let fitsBeside = body.width >= 60 && left.width >= listWidth
            panes = fitsBeside ? [.endpoints: left, .docs: right] : stackedListAndDocs(focus: window.focus)
        case .form, .result:
            let rest = showsList ? right : body
            panes = [.result: rest]
            if window.focus == .form, let form { panes = Self.areas(of: form, in: rest, hasResult: formHasResult) }
            if showsList { panes[.endpoints] = left }
        }
    }

    func pane(at point: Point) -> Pane? { panes.first { $0.value.contains(point) }?.key }

    /// Paths that are cut to fit beside their docs all look alike.
    private func stackedListAndDocs(focus: Pane) -> [Pane: Rect] {
        guard body.height >= 16 else { return [focus: body] }
        let (top, bottom) = body.split(top: body.height * (focus == .docs ? 1 : 3) / 5 + 1)
        return [.endpoints: top, .docs: bottom]
    }

    /// Beneath a form is its own result, or else its docs, but never the result of another.
    private static func areas(of form: RequestForm, in area: Rect, hasResult: Bool) -> [Pane: Rect] {
        let (top, bottom) = area.split(top: form.form.height(width: area.width - 4) + 2)
        guard bottom.height >= 5, hasResult || form.endpoint != nil else { return [.form: area] }
        return [.form: top, hasResult ? .result : .docs: bottom]
    }
}
