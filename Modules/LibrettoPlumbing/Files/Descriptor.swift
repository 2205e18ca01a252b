/// An open file, pipe or terminal. Nothing is buffered, and every failure is a `FileError` that names it.
public struct Descriptor: Sendable {
    /// Negative for one that is closed.
    public let number: Int32
    /// What messages call it.
    public let name: String

    /// One that is open already.
    public init(number: Int32, name: String) {
        self.number = number
        self.name = name
    }

    /// One that the process was started with. If it was not, the runtime may have taken the number for a file of its
    /// own, which closes on exec, and this counts as closed.
    public init(inherited number: Int32, name: String) {
        self.init(number: fcntl(number, F_GETFD) == 0 ? number : -1, name: name)
    }

    /// Opens a file, which the caller closes.
    public init(reading path: String, flags: Int32 = 0) throws {
        self.init(number: open(path, O_RDONLY | O_CLOEXEC | flags), name: path)
        guard number >= 0 else { throw FileError("read", path) }
    }

    /// Whether a person may be reading or typing there.
    public var isTerminal: Bool { isatty(number) == 1 }

    /// The size of a regular file, and `nil` for anything else.
    public var fileSize: Int64? {
        var status = stat()
        guard fstat(number, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
        return Int64(status.st_size)
    }

    /// Whether the path that it was opened by still leads to it.
    public var isStillAtItsName: Bool {
        var (own, named) = (stat(), stat())
        return fstat(number, &own) == 0 && stat(name, &named) == 0
            && (own.st_dev, own.st_ino) == (named.st_dev, named.st_ino)
    }

    /// Writes all of `text` as UTF-8.
    public func write(_ text: String) throws { try write(Data(text.utf8)) }

    /// Writes all of `data`.
    public func write(_ data: Data) throws {
        try data.withUnsafeBytes { bytes in
            var offset = 0
            while let start = bytes.baseAddress, offset < bytes.count {
                offset += try transfer("write", when: POLLOUT) {
                    systemWrite(number, start + offset, bytes.count - offset)
                }
            }
        }
    }

    /// Fewer bytes than `limit` mean that the end has come. Past `deadline` it fails with `ETIMEDOUT`.
    public func read(upTo limit: Int = .max, deadline: ContinuousClock.Instant? = nil) throws -> Data {
        var data = Data(capacity: min(limit, Int(clamping: fileSize ?? 0)))
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while data.count < limit {
            let wanted = min(buffer.count, limit - data.count)
            let count = try transfer("read", when: POLLIN, deadline: deadline) { systemRead(number, &buffer, wanted) }
            guard count > 0 else { break }
            data.append(buffer, count: count)
        }
        return data
    }

    /// What there is to read, which is nothing at the end. It is `nil` if that many milliseconds pass before there is any.
    public func readSome(within milliseconds: Int32) throws -> Data? {
        var request = pollfd(fd: number, events: Int16(POLLIN), revents: 0)
        guard poll(&request, 1, milliseconds) > 0 else { return nil }
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        let count = try transfer("read", when: POLLIN) { systemRead(number, &buffer, 1 << 16) }
        return Data(buffer[..<count])
    }

    /// Takes on the owner, and perhaps the mode, of a file that this one will replace.
    func inherit(from old: stat, mode inheritsMode: Bool) {
        // Only root may give a file away, and some file systems have no modes, so neither failure is an error.
        _ = fchown(number, geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid)
        if inheritsMode { fchmod(number, old.st_mode & 0o777) }
    }

    /// Gives the number back to the system.
    public func close() { systemClose(number) }

    /// Waits in short turns, so that a read notices cancellation and a descriptor that does not block works too.
    private func transfer(
        _ verb: String, when event: Int32, deadline: ContinuousClock.Instant? = nil, _ call: () -> Int
    ) throws -> Int {
        guard number >= 0 else { throw FileError(verb, name, reason: "it is closed") }
        while true {
            if let deadline, deadline < .now { throw FileError(verb, name, code: ETIMEDOUT) }
            var request = pollfd(fd: number, events: Int16(event), revents: 0)
            if poll(&request, 1, 100) > 0 {
                let count = call()
                if count >= 0 { return count }
                if errno != EINTR, errno != EAGAIN { throw FileError(verb, name) }
            } else if event == POLLIN {
                try Task.checkCancellation()
            }
        }
    }
}

// Inside `Descriptor`, its own methods hide these three.

private func systemWrite(_ number: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int {
    write(number, bytes, count)
}

private func systemRead(_ number: Int32, _ bytes: UnsafeMutableRawPointer, _ count: Int) -> Int {
    read(number, bytes, count)
}

private func systemClose(_ number: Int32) { close(number) }
