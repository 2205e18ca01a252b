import ExplorerScreen

extension Explorer {
    private static let keys: KeyValuePairs<String, KeyValuePairs<String, String>> = [
        "Anywhere": [
            "↑↓←→ hjkl": "move", "g G ^D ^U": "ends, half a screen", "Tab": "next pane",
            "Esc": "back, or cancel", "f": "full screen", "o": "open a URL", "e": "errors", "r": "retry or send again",
            "y": "copy as curl or Swift", "H": "history", "S B": "save a request, list them", "P": "profiles",
            "q ^Z": "quit, suspend",
        ],
        "Endpoints": ["/": "search", "Enter": "open the form", "h l": "fold, unfold a tag", "- +": "fold, unfold all"],
        "Form": [
            "Enter ^S": "send", "i Space": "edit or choose", "h l": "step through choices",
            "x": "clear, or back to example",
            "E ^O": "edit the body in $EDITOR", "+": "add a header or query item",
        ],
        "Result": [
            "1 2 3": "table, tree, raw body", "4 5": "headers, timings", "n p": "next, previous page", "a": "all pages",
            "/": "filter rows, or search", "] [": "next, previous match", "h l s": "pick a column, sort by it",
            "Enter": "open a row or value, fold", "- +": "fold, unfold all", "|": "pipe to a command",
            "w": "save to a file",
        ],
    ]

    func showHelp() {
        let sections = Self.keys.map { title, keys in
            [Line(title.fitted(to: 38), .heading)]
                + keys.map { Line($0.fitted(to: 11), .accent.bold) + Line($1.fitted(to: 27)) } + [
                    Line("".fitted(to: 38))
                ]
        }
        let (left, right) = (sections[0] + sections[1], sections[2] + sections[3])
        var lines = left + right
        if size.width >= 80 { lines = zip(left, right).map { $0 + $1 } }
        present(TextDialog("Keys", Array(lines.dropLast()), actions: [Action("?")]))
    }
}
