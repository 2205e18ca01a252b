import LibrettoPlumbing

/// Ends a terminal's wait from another thread or a signal handler. It lasts as long as the process.
public struct Wakeup: Sendable {
    let descriptor: Int32
    private let bell: Int32

    public init() throws {
        var ends: [Int32] = [-1, -1]
        guard pipe(&ends) == 0 else { throw TerminalError(description: "Cannot open a pipe: \(systemMessage()).") }
        for end in ends {
            _ = fcntl(end, F_SETFL, O_NONBLOCK)
            _ = fcntl(end, F_SETFD, FD_CLOEXEC)
        }
        (descriptor, bell) = (ends[0], ends[1])
    }

    public func ring() {
        var byte: UInt8 = 1
        // A full pipe is already ringing.
        _ = write(bell, &byte, 1)
    }

    func drain() {
        var bytes = [UInt8](repeating: 0, count: 4096)
        _ = read(descriptor, &bytes, bytes.count)
    }
}
