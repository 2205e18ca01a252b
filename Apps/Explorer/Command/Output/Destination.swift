import ExplorerScreen
import Libretto

#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// Where a command's text goes: standard output, or a file that is replaced only by `finish()`.
final class Destination {
    private let descriptor: Descriptor
    private let isTerminal: Bool
    private var replacement: (temporary: String, path: String)?
    /// On a terminal, the start of a line whose end has not come, which may stop inside a character.
    private var pending: Data = Data()

    init(_ file: URL?) throws {
        guard let file else {
            (descriptor, isTerminal) = (Console.output, Console.output.isTerminal)
            return
        }
        var old = stat()
        let exists = stat(file.path, &old) == 0
        if exists, old.st_mode & S_IFMT != S_IFREG || file.path.hasPrefix("/dev/std") || access(file.path, W_OK) != 0 {
            descriptor = Descriptor(number: open(file.path, O_WRONLY | O_APPEND | O_CLOEXEC), name: file.path)
        } else {
            let target = file.resolvingSymlinksInPath()
            let temporary = target.deletingLastPathComponent().appending(path: ".libretto-\(UUID().uuidString)").path
            let mode = exists ? old.st_mode & 0o777 : 0o666
            descriptor = Descriptor(
                number: open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), name: file.path)
            replacement = (temporary, target.path)
        }
        guard descriptor.number >= 0 else { throw descriptor.failure("write") }
        isTerminal = descriptor.isTerminal
    }

    deinit {
        if let replacement { unlink(replacement.temporary) }
    }

    /// Whether someone may be reading as it is written.
    var isLive: Bool { !descriptor.isRegularFile }

    static func write(_ text: String, to file: URL?) throws {
        let destination = try Destination(file)
        try destination.write(Data(text.utf8))
        try destination.finish()
    }

    func write(_ data: Data) throws {
        guard isTerminal else { return try descriptor.write(data) }
        pending += data
        guard let end = pending.lastIndex(of: 0x0A) else { return }
        try show(pending[...end])
        pending = Data(pending[end...].dropFirst())
    }

    func finish() throws {
        try show(pending)
        guard let replacement else { return }
        guard fsync(descriptor.number) == 0, rename(replacement.temporary, replacement.path) == 0 else {
            throw descriptor.failure("write")
        }
        self.replacement = nil
    }

    /// Keeps what was written under a new name beside the file, and returns that name.
    func keepPartial() -> String? {
        guard let (temporary, path) = replacement else { return nil }
        let names = (1...10_000).lazy.map { path + ".partial" + ($0 == 1 ? "" : "-\($0)") }
        let name = names.first { access($0, F_OK) != 0 }
        replacement = nil
        return name.flatMap { rename(temporary, $0) == 0 ? $0 : nil } ?? temporary
    }

    private func show(_ data: Data) throws {
        guard !data.isEmpty else { return }
        Console.status(nil)
        try descriptor.write(String(decoding: data, as: UTF8.self).visible(keepingLineBreaks: true))
    }
}
