import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import Libretto
import LibrettoPlumbing

extension Explorer {
    /// The command gets what the view shows: the table's rows as one array, or else the body.
    func askForPipe(_ result: ResultView) {
        let rows = result.tab == .table ? result.table?.shownItems : nil
        let reply = result.reply
        let label = "Pipe \(rows?.count.counted("row") ?? "the body") to:"
        func run(_ script: String) {
            let title = result.title.truncated(to: size.width / 2) + Line(" | \(script)", .accent)
            wait(for: Activity(title: title, verb: "Running \(script.truncated(to: 40))")) { [pipe = host.pipe] _ in
                let input = rows.map { JSON($0).data } ?? reply?.body ?? Data()
                return Reply(output: Data(try await pipe(script, Array(input))))
            } then: { [self] outcome in
                switch outcome {
                case .success(let reply): results.append(ResultView(title: title, reply: reply, rootName: "output"))
                case .failure(let error): report(error, in: "| \(script)")
                }
            }
        }
        let prompt = Prompt(label, text: lastScript, placeholder: "a shell command, such as jq '.[0]'") { [self] in
            lastScript = $0.trimmed
            if !lastScript.isEmpty { run(lastScript) }
        }
        present(prompt)
    }

    func showSaveMenu(_ result: ResultView) {
        guard let reply = result.reply else { return }
        let last = results.first?.call?.request.url.deletingPathExtension().lastPathComponent ?? ""
        let word = last.filter { $0.isLetter || $0.isNumber || $0 == "_" }.prefix(40)
        let stem = word.isEmpty ? "result" : String(word)
        var actions: [Action] = []
        if let rows = result.table?.shownItems {
            let what =
                rows.count.counted("row") + (result.replies.last?.next == nil ? "" : " (not every page is loaded)")
            for (key, name, format): (Key, String, ItemWriter.Format) in [
                ("l", "JSON Lines", .jsonLines), ("c", "CSV", .csv),
            ] {
                let action = Action(key, "\(name): \(what)") {
                    self.askToWrite(what, to: "\(stem).\(format.rawValue)") {
                        var data = Data()
                        let writer = ItemWriter(format: format) { data += $0 }
                        try writer.write(rows)
                        try writer.finish()
                        return data
                    }
                }
                actions.append(action)
            }
        }
        let what = result.replies.count > 1 ? "the body of page \(result.page + 1)" : "the body"
        let name = stem + (reply.json == nil ? ".out" : ".json")
        actions.append(Action("b", "As it came: \(what)") { self.askToWrite(what, to: name) { reply.body } })
        present(ListDialog(menu: "Save", actions))
    }

    /// Asks where, and asks again before replacing a file.
    func askToWrite(_ what: String, to suggestion: String, contents: @escaping @Sendable () throws -> Data) {
        func write(to name: String, path: String) {
            jobs.write {
                try AtomicFile.write(contents(), to: path)
            } then: { [self] outcome in
                guard case .failure(let error) = outcome else {
                    notice = Line("Saved \(what) to \(name).", .good)
                    return
                }
                report(error, in: "Saving")
            }
        }
        let prompt = Prompt("Save to:", text: suggestion) { [self] in
            let name = $0.trimmed
            let path = name.hasPrefix("~/") ? (settings.environment["HOME"] ?? "~") + name.dropFirst() : name
            guard !name.isEmpty else { return }
            let existing = URL(filePath: path).resolvingSymlinksInPath().path
            guard let attributes = try? FileManager.default.attributesOfItem(atPath: existing) else {
                return write(to: name, path: path)
            }
            guard attributes[.type] as? FileAttributeType == .typeRegular else {
                return report(Complaint("Cannot save \(name). It is a folder or a device."), in: "Saving")
            }
            confirm("Replace the file?", ["\(name) already exists."], verb: "replace") { write(to: name, path: path) }
        }
        present(prompt)
    }
}
