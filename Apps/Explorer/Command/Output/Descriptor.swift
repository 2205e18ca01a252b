import Libretto

#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// The other end of standard output has gone.
struct ClosedPipe: Error {}

/// An open file, pipe or terminal. Nothing is buffered, and every failure names it.
struct Descriptor: Sendable {
    let number: Int32
    let name: String

    init(number: Int32, name: String) { (self.number, self.name) = (number, name) }

    /// A standard stream. If it was closed, the runtime may have taken its number for a file that closes on exec.
    init(inherited number: Int32, name: String) {
        self.init(number: fcntl(number, F_GETFD) == 0 ? number : -1, name: name)
    }

    /// `-` is standard input. The file stays open until the command ends.
    init(reading path: String) throws {
        self = path == "-" ? Console.input : Descriptor(number: open(path, O_RDONLY | O_CLOEXEC), name: path)
        guard number >= 0 || path == "-" else { throw failure("read") }
    }

    var isTerminal: Bool { isatty(number) == 1 }

    var isRegularFile: Bool {
        var status = stat()
        return fstat(number, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    }

    var columns: Int {
        var size = winsize()
        return ioctl(number, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    }

    func write(_ text: String) throws { try write(Data(text.utf8)) }

    func write(_ data: Data) throws {
        try data.withUnsafeBytes { bytes in
            var offset = 0
            while let start = bytes.baseAddress, offset < bytes.count {
                offset += try transfer("write", when: POLLOUT) {
                    systemWrite(number, start + offset, bytes.count - offset)
                }
            }
        }
    }

    /// Fewer bytes than `limit` mean that the end has come.
    func read(upTo limit: Int) throws -> Data {
        var data = Data()
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while data.count < limit {
            let wanted = min(buffer.count, limit - data.count)
            let count = try transfer("read", when: POLLIN) { systemRead(number, &buffer, wanted) }
            guard count > 0 else { break }
            data.append(contentsOf: buffer[..<count])
        }
        return data
    }

    func failure(_ verb: String) -> Failure { Failure("Cannot \(verb) \(name): \(String(cString: strerror(errno))).") }

    /// Waits in short turns, so that Ctrl-C is noticed and a descriptor that does not block works too.
    private func transfer(_ verb: String, when event: Int32, _ call: () -> Int) throws -> Int {
        guard number >= 0 else { throw Failure("Cannot \(verb) \(name): it is closed.") }
        while true {
            var request = pollfd(fd: number, events: Int16(event), revents: 0)
            if poll(&request, 1, 100) > 0 {
                let count = call()
                if count >= 0 { return count }
                if errno == EPIPE { throw ClosedPipe() }
                if errno != EINTR, errno != EAGAIN { throw failure(verb) }
            } else if event == POLLIN {
                try Task.checkCancellation()
            }
        }
    }
}

private func systemWrite(_ number: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int {
    write(number, bytes, count)
}

private func systemRead(_ number: Int32, _ bytes: UnsafeMutableRawPointer, _ count: Int) -> Int {
    read(number, bytes, count)
}
