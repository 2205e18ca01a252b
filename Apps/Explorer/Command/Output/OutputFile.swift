import ExplorerScreen
import LibrettoPlumbing

/// Where a command's text goes: standard output, or a file that is replaced only by `finish()`.
final class OutputFile {
    /// Whether someone may be reading as it is written.
    let isLive: Bool
    /// Whether it takes events or lines, of which a part is worth keeping.
    var holdsStream: Bool = false

    private let file: AtomicFile?
    private let descriptor: Descriptor
    let isTerminal: Bool
    /// On a terminal, the start of a line whose end has not come, which may stop inside a character.
    private var pending: Data = Data()

    /// `nil` is standard output.
    init(_ path: String?) throws {
        if let path, let number = AtomicFile.descriptorNumber(named: path),
            Descriptor(inherited: number, name: path).number < 0
        {
            throw FileError("write", path, reason: "it is closed")
        }
        file = try path.map { try AtomicFile(path: $0) }
        descriptor = file?.descriptor ?? Console.output
        isTerminal = descriptor.isTerminal
        isLive = descriptor.fileSize == nil
    }

    static func write(_ text: String, to path: String?) throws {
        let destination = try OutputFile(path)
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

    /// Waits that many milliseconds at most until a write would not block. A write that would fail does not block.
    func hasRoom(within milliseconds: Int32) -> Bool {
        var request = pollfd(fd: descriptor.number, events: Int16(POLLOUT), revents: 0)
        return descriptor.number < 0 || poll(&request, 1, milliseconds) > 0
    }

    func finish() throws {
        try show(pending)
        try file?.commit()
    }

    func refuseToReplaceWithPart() throws { try file?.refuseToReplaceWithPart() }

    /// Keeps what was written under a new name beside the file, and returns that name.
    func keepPartial() -> String? { file?.keepPartial() }

    private func show(_ data: Data) throws {
        guard !data.isEmpty else { return }
        Console.status(nil)
        try descriptor.write(String(decoding: data, as: UTF8.self).visible(keepingLineBreaks: true))
    }
}
