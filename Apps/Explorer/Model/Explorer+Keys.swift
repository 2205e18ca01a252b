import ExplorerScreen

extension Explorer {
    public func handle(_ input: Input) {
        if case .resize(let size) = input {
            self.size = size
            return
        }
        notice = nil
        if terminalActions.run(input) { return }
        if let dialog = dialogs.last {
            dialog.handle(input)
            return dialogs.removeAll(where: \.isDone)
        }
        if input == .key(.escape), sheet?.form.isEditing != true || focus != .form, cancel() { return }
        switch input {
        case .click(let point), .scroll(_, let point):
            guard let pane = paneAreas.first(where: { $0.value.contains(point) })?.key else { return }
            if case .click = input { focus = pane }
            _ = offer(input, to: pane)
        default:
            guard !offer(input, to: focus), !(paneActions + globalActions).run(input) else { return }
            if focus == .form, case .key(.character) = input, sheet?.form.selected != nil {
                notice = Line("Press i to type in this field.", .warning)
            }
        }
    }

    /// The keys of the focused pane, the most useful first.
    var paneActions: [Action] {
        switch focus {
        case .endpoints, .docs: endpointActions
        case .form: sheet.map(actions(on:)) ?? []
        case .result: results.last.map(actions(on:)) ?? []
        }
    }

    /// Where Esc leads, once the focused pane has nothing of its own to close.
    var paneBehind: Pane? { focus == .result && sheet != nil ? .form : panes.first }

    var globalActions: [Action] {
        [
            Action(.tab, "next pane") { self.cycleFocus(by: 1) }, Action(.backTab) { self.cycleFocus(by: -1) },
            Action("o", "open URL", run: askForURL), Action("H", "history", run: showHistory),
            Action("B", "saved", run: showSaved), Action("P", "profiles", run: showProfiles),
            Action("S", run: askToSaveRequest), Action("e", run: showFailures), Action("y", run: showCopyMenu),
            Action("r", run: resend), Action("f") { self.isFullScreen.toggle() }, Action(.escape, run: goBack),
            Action("/") { self.searchEndpoints() }, Action("?", run: showHelp), Action("q") { self.hasQuit = true },
        ]
    }

    private var terminalActions: [Action] {
        let interrupt = Action(.control("c")) { self.hasQuit = !self.cancel() }
        return [interrupt, Action(.control("z"), run: host.suspend), Action(.control("l"), run: host.redraw)]
    }

    /// Lets a pane move its cursor or take text, and says whether it did.
    private func offer(_ input: Input, to pane: Pane) -> Bool {
        switch pane {
        case .endpoints: return endpoints?.handle(input) == true
        case .docs: return input.motion.map { endpoints?[docsOf: documented].move($0) } != nil
        case .form: return sheet?.form.handle(input) == true
        case .result:
            guard let result = results.last else { return false }
            if case .click(let point) = input { result.click(point) }
            if case .key(let key) = input, result.tab == .tree, result.tree?.handle(key) == true { return true }
            guard let motion = input.motion else { return false }
            let wasAtEnd = result.isAtEnd
            result.move(motion)
            if wasAtEnd, motion.distance(height: 2) > 0 { loadMore(into: result, .quietly) }
            return true
        }
    }

    private func cycleFocus(by step: Int) {
        guard let index = panes.firstIndex(of: focus) else { return }
        focus = panes[(index + step + panes.count) % panes.count]
    }

    private func goBack() {
        if isFullScreen {
            isFullScreen = false
            return
        }
        focus = paneBehind ?? focus
    }
}
