import ExplorerScreen
import Libretto

extension Explorer {
    /// From this width on, the endpoints stay in view beside the form and the result.
    private static let wide: Int = 130

    public func render() -> Grid {
        var grid = Grid(size: size)
        guard size.width >= 30, size.height >= 8 else {
            grid.draw(Line("The window is too small. q quits.").wrapped(to: max(1, size.width)), in: grid.bounds)
            return grid
        }
        if !panes.contains(focus) { focus = panes.last ?? focus }
        let (upper, footer) = grid.bounds.split(top: size.height - 1)
        let (header, body) = upper.split(top: isFullScreen ? 0 : 1)
        drawHeader(in: header.inset(x: 1), on: &grid)
        paneAreas = layout(body)
        for (pane, area) in paneAreas { draw(pane, in: area, on: &grid) }
        for dialog in dialogs { dialog.draw(in: body, on: &grid) }
        drawFooter(in: footer.inset(x: 1), on: &grid)
        return grid
    }

    private func layout(_ area: Rect) -> [Pane: Rect] {
        if isFullScreen { return [focus: area] }
        let wanted = endpoints?.wantedWidth ?? 0
        let (left, right) = area.split(left: min(area.width / 2, max(44, area.width * 3 / 8, wanted)))
        if focus == .endpoints || focus == .docs {
            if area.width >= 60, left.width >= wanted { return [.endpoints: left, .docs: right] }
            guard area.height >= 16 else { return [focus: area] }
            // Paths that are cut to fit beside their docs all look alike.
            let (top, bottom) = area.split(top: area.height * (focus == .docs ? 1 : 3) / 5 + 1)
            return [.endpoints: top, .docs: bottom]
        }
        let showsList = endpoints != nil && area.width >= Self.wide
        var areas: [Pane: Rect] = showsList ? [.endpoints: left] : [:]
        let rest = showsList ? right : area
        guard focus == .form, let sheet else { return areas.merging([.result: rest]) { $1 } }
        // Beneath a form is its own result, or else its docs, but never the result of another.
        let hasResult = activity != nil || results.first?.call?.sheet === sheet
        let lower: Pane? = hasResult ? .result : sheet.endpoint == nil ? nil : .docs
        let (top, bottom) = rest.split(top: sheet.form.height(width: rest.width - 4) + 2)
        areas[.form] = lower == nil || bottom.height < 5 ? rest : top
        if let lower, bottom.height >= 5 { areas[lower] = bottom }
        return areas
    }

    private func draw(_ pane: Pane, in area: Rect, on grid: inout Grid) {
        let isFocused = pane == focus
        switch pane {
        case .endpoints: endpoints?.draw(in: area, on: &grid, isFocused: isFocused)
        case .docs:
            let inside = grid.frame(area, title: Line("Docs", .heading), isFocused: isFocused)
            endpoints?[docsOf: documented].draw(in: inside, on: &grid)
        case .form:
            guard let sheet else { return }
            let inside = grid.frame(area, title: sheet.title, corner: Line(sheet.summary, .faint), isFocused: isFocused)
            sheet.form.draw(in: inside, on: &grid, isFocused: isFocused)
        case .result:
            let (top, rest) = area.split(top: isFocused && !isFullScreen ? 1 : 0)
            grid.draw(results.last?.title ?? activity?.title ?? "", in: top.inset(x: 1))
            if let result = results.last { return result.draw(in: rest, on: &grid, isFocused: isFocused) }
            let inside = grid.frame(rest, title: "", isFocused: isFocused)
            let line = activity?.line ?? ""
            grid.draw(line, in: inside.centered(width: max(24, line.columns), height: 1))
        }
    }

    private func drawHeader(in area: Rect, on grid: inout Grid) {
        let errors = unseenFailures == 0 ? nil : Line("\(unseenFailures.counted("error")) (e)", .bad.bold)
        let right = Line.dotted([
            profile.map { Line("profile ", .faint) + Line($0.stored.name, .literal.bold) }, errors, wayBack,
        ])
        let server = baseURL.map { Line(Redactor().url($0), .faint) }
        let left =
            Line("libretto  ", .accent.bold)
            + .dotted([endpoints.map { Line($0.catalog.title.truncated(to: 40), .heading) }, server])
        grid.draw(left, in: area.split(left: area.width - right.columns - 2).left)
        grid.draw(right, in: area, alignedRight: true)
    }

    /// The last row has no room for this, and without it a newcomer is stuck on the first result.
    private var wayBack: Line? {
        guard dialogs.isEmpty, activity == nil, focus != .form || sheet?.form.isEditing != true,
            !paneActions.contains(where: { $0.key == .escape }), let paneBehind, paneBehind != focus
        else { return nil }
        return [Action(.escape, "to \(paneBehind)")].hints(width: 20)
    }

    private func drawFooter(in area: Rect, on grid: inout Grid) {
        if let dialog = dialogs.last {
            return dialog.hints.map { grid.draw(notice ?? $0.hints(width: area.width), in: area) } ?? ()
        }
        if let notice { return grid.draw(notice, in: area) }
        if focus == .form, let form = sheet?.form, form.isEditing {
            return grid.draw((paneActions + form.actions).hints(width: area.width), in: area)
        }
        if let activity {
            let progress = results.isEmpty ? "" : activity.line + "  "
            return grid.draw(progress + [Action(.escape, "cancel")].hints(width: area.width), in: area)
        }
        let always = [Action("?", "help"), Action("q", "quit")].hints(width: area.width)
        grid.draw(always, in: area, alignedRight: true)
        grid.draw((paneActions + globalActions).hints(width: area.width - always.columns - 2), in: area)
    }
}
