/// The system's stream sockets, as far as a server on this machine needs them.
public enum Sockets {
    #if canImport(Glibc)
    /// The type of a stream socket.
    public static let stream: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    #else
    /// The type of a stream socket.
    public static let stream: Int32 = SOCK_STREAM
    #endif

    /// A port could not be listened on.
    public struct ListenError: Error {
        /// The `errno`.
        public let code: Int32
    }

    /// Whether the call that just failed only has to be made again later.
    public static var wouldBlock: Bool { errno == EAGAIN || errno == EWOULDBLOCK || errno == EINTR }

    /// Listens on 127.0.0.1, without blocking. Port 0 takes any free port.
    public static func listenOnLoopback(port: UInt16) throws(ListenError) -> (descriptor: Int32, port: UInt16) {
        let descriptor = socket(AF_INET, stream, 0)
        guard descriptor >= 0 else { throw ListenError(code: errno) }
        prepare(descriptor)
        enable(SO_REUSEADDR, level: SOL_SOCKET, on: descriptor)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(descriptor, $0, length) == 0 && getsockname(descriptor, $0, &length) == 0
            }
        }
        guard isBound, listen(descriptor, SOMAXCONN) == 0 else {
            let failure = ListenError(code: errno)
            close(descriptor)
            throw failure
        }
        return (descriptor, UInt16(bigEndian: address.sin_port))
    }

    /// Keeps a descriptor from blocking, and from leaking into a program that this one starts.
    public static func prepare(_ descriptor: Int32) {
        _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK)
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    }

    /// Turns on a socket option.
    public static func enable(_ option: Int32, level: Int32, on descriptor: Int32) {
        var on: Int32 = 1
        setsockopt(descriptor, level, option, &on, socklen_t(MemoryLayout<Int32>.size))
    }

    /// Sends what fits, and gives its size or -1. A peer that has left raises no signal.
    public static func sendSome(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Int {
        send(descriptor, bytes.baseAddress, bytes.count, Int32(MSG_NOSIGNAL))
    }
}
