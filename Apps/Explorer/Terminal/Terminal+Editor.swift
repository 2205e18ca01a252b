import LibrettoPlumbing

extension Terminal {
    /// Lets the user change `text` in `$VISUAL`, `$EDITOR` or vi, through a private file that is then removed.
    public func edit(_ text: String, fileExtension: String) throws -> String {
        let editor = variable("VISUAL") ?? variable("EDITOR") ?? "vi"
        let folder = variable("TMPDIR") ?? "/tmp"
        var path = Array("\(folder)/libretto-XXXXXX.\(fileExtension)".utf8CString)
        let descriptor = mkstemps(&path, Int32(fileExtension.utf8.count + 1))
        guard descriptor >= 0 else {
            throw TerminalError(description: "Cannot make a file in \(folder): \(systemMessage()). Set TMPDIR.")
        }
        defer { unlink(path) }
        let name = String(decoding: path.dropLast().map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
        let file = Descriptor(number: descriptor, name: name)
        do {
            defer { file.close() }
            try file.write(text)
        }
        // The variable may hold arguments, as in `code --wait`, so the shell reads it.
        let status = try lend { try Signals.yielding { try Shell("exec \(editor) \"$1\"", arguments: [name]).wait() } }
        guard status == 0 else {
            let reason = status == 127 ? "was not found. Set EDITOR" : "ended with status \(status)"
            throw TerminalError(description: "The editor “\(editor)” \(reason). The text is unchanged.")
        }
        return try contents(of: name)
    }

    private func contents(of path: String) throws -> String {
        let file = try Descriptor(reading: path)
        defer { file.close() }
        guard let text = String(validating: try file.read(), as: UTF8.self) else {
            throw TerminalError(description: "The edited file is not UTF-8. The text is unchanged.")
        }
        return text
    }
}
