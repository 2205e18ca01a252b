#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

extension Terminal {
    /// Lets the user change `text` in `$VISUAL`, `$EDITOR` or vi, through a private file that is then removed.
    public func edit(_ text: String, fileExtension: String) throws -> String {
        let editor = variable("VISUAL") ?? variable("EDITOR") ?? "vi"
        let folder = variable("TMPDIR") ?? "/tmp"
        var path = Array("\(folder)/libretto-XXXXXX.\(fileExtension)".utf8CString)
        let descriptor = mkstemps(&path, Int32(fileExtension.utf8.count + 1))
        guard descriptor >= 0 else {
            throw TerminalError(description: "Cannot make a file in \(folder): \(lastError()). Set TMPDIR.")
        }
        defer { unlink(path) }
        let name = String(decoding: path.dropLast().map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
        let failure = writeAll(Array(text.utf8), to: descriptor) ? nil : lastError()
        closeDescriptor(descriptor)
        if let failure { throw TerminalError(description: "Cannot write \(name): \(failure).") }
        // The variable may hold arguments, as in `code --wait`, so the shell reads it.
        let status = try lend { try Signals.yielding { try Shell("exec \(editor) \"$1\"", arguments: [name]).wait() } }
        guard status == 0 else {
            let reason = status == 127 ? "was not found. Set EDITOR" : "ended with status \(status)"
            throw TerminalError(description: "The editor “\(editor)” \(reason). The text is unchanged.")
        }
        return try contents(of: name)
    }

    private func contents(of path: String) throws -> String {
        guard let file = fopen(path, "rb") else {
            throw TerminalError(description: "Cannot read the edited file: \(lastError()).")
        }
        defer { fclose(file) }
        var bytes: [UInt8] = []
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while case let count = fread(&buffer, 1, buffer.count, file), count > 0 { bytes += buffer[..<count] }
        guard ferror(file) == 0, let text = String(validating: bytes, as: UTF8.self) else {
            throw TerminalError(description: "The edited file is not readable UTF-8. The text is unchanged.")
        }
        return text
    }
}

private func closeDescriptor(_ descriptor: Int32) { close(descriptor) }
