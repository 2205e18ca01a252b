import CCurl

/// What libcurl wants to hear of each socket.
///
/// libcurl drops its interest in a connection after every exchange and takes it up again for the next. Leaving the
/// socket in the poller until it really disturbs saves two system calls a request.
final class SocketTable {
    private struct Entry {
        var wanted: Int32 = 0
        var registered: Int32 = 0
        /// Whether it was opened here, so that its closing will be seen. A name lookup's descriptors are not.
        var isOurs: Bool = false
        /// When it last had something to read.
        var lastHeard: ContinuousClock.Instant?
        /// The stream that libcurl last watched it for, where that version `readsWhilePaused`.
        var stream: Transfer?
        /// Set once libcurl has left it to a WebSocket.
        var owner: CurlSocket?
    }

    private let poller: Poller
    @exclusivity(unchecked) private var entries: [Entry] = []

    init(poller: Poller) { self.poller = poller }

    func open(_ address: UnsafePointer<curl_sockaddr>) -> Int32 {
        let socket = libretto_open_socket(address)
        if socket >= 0 { self[socket] = Entry(isOurs: true) }
        return socket
    }

    func close(_ socket: Int32) -> Int32 {
        guard socket >= 0 else { return -1 }
        register(socket, 0)
        self[socket] = Entry()
        return CCurl.close(socket)
    }

    func want(_ socket: Int32, _ interest: Int32, for stream: Transfer?) {
        guard socket >= 0 else { return }
        self[socket].wanted = interest
        self[socket].stream = stream
        if interest != 0 || !self[socket].isOurs { register(socket, interest) }
    }

    /// From now on `owner` is told when it is ready. `nil` gives it back.
    func hand(_ socket: Int32, to owner: CurlSocket?, for interest: Int32) {
        guard socket >= 0 else { return }
        (self[socket].owner, self[socket].wanted) = (owner, interest)
        register(socket, interest)
    }

    /// Listens again to a socket that was left unread for a stream's reader.
    func restore(_ socket: Int32) { register(socket, self[socket].wanted) }

    func wait(milliseconds: Int32, report: (Int32, Int32) -> Void) {
        var now: ContinuousClock.Instant?
        poller.wait(milliseconds: milliseconds) { socket, events in
            if let owner = self[socket].owner { return owner.advance() }
            now = now ?? .now
            if events & CURL_POLL_IN != 0 { self[socket].lastHeard = now }
            var wanted = self[socket].wanted
            if let stream = self[socket].stream, stream.isHeldByReader {
                stream.withheldSocket = socket
                wanted &= ~CURL_POLL_IN
                register(socket, wanted)
            }
            if wanted == 0 { register(socket, 0) } else if events & wanted != 0 { report(socket, events & wanted) }
        }
    }

    func socket(with ends: ConnectionEnds) -> Int32? {
        entries.indices.lazy.map(Int32.init).first { self[$0].isOurs && ConnectionEnds(socket: $0) == ends }
    }

    func isSilent(_ socket: Int32, since time: ContinuousClock.Instant) -> Bool {
        self[socket].isOurs && self[socket].lastHeard ?? time <= time
    }

    private func register(_ socket: Int32, _ interest: Int32) {
        let old = self[socket].registered
        guard old != interest else { return }
        poller.change(socket, from: old, to: interest)
        self[socket].registered = interest
    }

    private subscript(socket: Int32) -> Entry {
        get { entries.indices.contains(Int(socket)) ? entries[Int(socket)] : Entry() }
        _modify {
            while entries.count <= socket { entries.append(Entry()) }
            yield &entries[Int(socket)]
        }
    }
}
