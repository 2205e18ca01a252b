import ExplorerScreen
import Libretto

extension Explorer {
    func actions(on result: ResultView) -> [Action] {
        let tabs = result.tabs.map { tab in Action(tab.key) { result.show(tab) } }
        var actions = result.call == nil ? [Action(.escape, "back") { self.results.removeLast() }] : []
        // A failed call is built anew, since the form or the profile may have been mended meanwhile.
        if let retry = result.failure == nil ? result.pageFailure?.retry : resend {
            actions.append(Action("r", "retry", run: retry))
        }
        if result.failure != nil, sheet?.form.fields.contains(where: { $0.problem != nil }) == true {
            actions.append(Action(.enter, "mend the form") { self.focus = .form })
        }
        actions += pagingActions(on: result)
        switch result.tab {
        case .table where result.table != nil: actions += tableActions(on: result)
        case .tree, .raw: actions += searchActions(on: result)
        default: break
        }
        if result.tab == .tree { actions.append(treeAction(on: result)) }
        actions.append(Action("y", "copy", run: showCopyMenu))
        guard !result.replies.isEmpty else { return tabs + actions }
        return tabs + actions + [
            Action("|", "pipe") { self.askForPipe(result) }, Action("w", "save") { self.showSaveMenu(result) },
        ]
    }

    /// Works out the table's filter and order again, off this thread.
    func arrange(_ result: ResultView, keepingPlace: Bool) {
        guard let (query, items, columns) = result.table.map({ ($0.query, $0.items, $0.columns.all) }) else { return }
        if query.isEmpty {
            jobs.cancel(.arrange)
            result.table?.arrange(nil, keepingPlace: keepingPlace)
        } else {
            jobs.start(.arrange) {
                query.run(on: items, columns: columns)
            } then: {
                if case .success(let order) = $0 { result.table?.arrange(order, keepingPlace: keepingPlace) }
            }
        }
    }

    private func tableActions(on result: ResultView) -> [Action] {
        func filter(_ text: String) {
            result.table?.query.filter = text
            arrange(result, keepingPlace: false)
        }
        let current = result.table?.query.filter ?? ""
        let ask = Action("/", "filter") { [self] in
            let prompt = Prompt("Filter:", text: current, placeholder: "words, column=value or column>number") { _ in }
            prompt.onChange = filter
            prompt.onMotion = result.move
            present(prompt)
        }
        let sort = Action("s", "sort") { [self] in
            result.table?.cycleSort()
            arrange(result, keepingPlace: false)
        }
        let open = Action(.enter, "open") { [self] in
            guard let row = result.selection, let index = result.table?.selectedIndex else { return }
            let name = "item \((index + 1).grouped)"
            let view = ResultView(title: result.title + Line(" › \(name)", .faint), reply: Reply(row), rootName: name)
            results.append(view)
        }
        let steps: [(Key, Int)] = [(.left, -1), ("h", -1), (.right, 1), ("l", 1)]
        return (current.isEmpty ? [] : [Action(.escape, "clear") { filter("") }]) + [ask, sort, open]
            + steps.map { key, step in Action(key) { result.table?.moveColumn(by: step) } }
    }

    /// A row of the tree shows only the start of a long value. The tree itself takes the key where there is a fold.
    private func treeAction(on result: ResultView) -> Action {
        guard let tree = result.tree, let text = tree.cursor.value.scalarText else { return Action(.enter, "fold") }
        return Action(.enter, "read") { [self] in
            let copy = Action("y", "copy") { self.copy(text, as: "the value") }
            present(TextDialog(tree.path, [Line(text.truncated(to: 100_000))], hanging: 0, actions: [copy]))
        }
    }

    private func searchActions(on result: ResultView) -> [Action] {
        let ask = Action("/", "search") { [self] in
            present(
                Prompt("Search:") { [self] text in
                    result.term = text.isEmpty ? nil : SearchTerm(text)
                    find(in: result, backward: false, isFirst: true)
                })
        }
        guard result.term != nil else { return [ask] }
        return [
            Action("]", "next match") { self.find(in: result, backward: false) },
            Action("[") { self.find(in: result, backward: true) }, ask,
        ]
    }

    private func find(in result: ResultView, backward: Bool, isFirst: Bool = false) {
        guard let term = result.term else { return }
        let miss = { self.notice = Line("“\(term.text)” was not found.", .warning) }
        if result.tab == .tree, let (tree, start) = result.tree.map({ ($0.tree, $0.cursor) }) {
            let page = result.replies.count
            jobs.start(.search) {
                tree.find(term, from: start, backward: backward)
            } then: {
                guard case .success(let place?) = $0 else { return miss() }
                if result.replies.count == page { result.tree?.reveal(place) }
            }
        } else if let (data, top) = result.raw.map({ ($0.data, $0.top) }) {
            let page = result.page
            jobs.start(.search) {
                term.offset(in: data, from: isFirst ? top : backward ? top - 1 : top + 1, backward: backward)
            } then: {
                guard case .success(let offset?) = $0 else { return miss() }
                if result.page == page { result.raw?.show(offset: offset) }
            }
        }
    }
}

extension SearchTerm {
    /// The nearest occurrence, going round the end.
    fileprivate func offset(in data: Data, from start: Int, backward: Bool) -> Int? {
        let count = data.count
        let starts = (0..<count).lazy.map { (start + (backward ? count - $0 : $0)) % count }
        return data.withUnsafeBytes { firstOffset(in: $0, among: starts) }
    }
}
