import LibrettoPlumbing

#if canImport(Glibc)
let streamSocket: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
#else
let streamSocket: Int32 = SOCK_STREAM
#endif
let sendFlags: Int32 = Int32(MSG_NOSIGNAL)

/// Keeps a descriptor from blocking the loop, and from leaking into an editor or a pager that the explorer starts.
func prepare(_ descriptor: Int32) {
    _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK)
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
}

func enable(_ option: Int32, level: Int32, on descriptor: Int32) {
    var on: Int32 = 1
    setsockopt(descriptor, level, option, &on, socklen_t(MemoryLayout<Int32>.size))
}

var wouldBlock: Bool { errno == EAGAIN || errno == EWOULDBLOCK || errno == EINTR }

func startListening(_ descriptor: Int32) -> Bool { listen(descriptor, SOMAXCONN) == 0 }
