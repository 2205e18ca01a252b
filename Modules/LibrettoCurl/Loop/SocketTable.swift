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
    }

    private let poller: Poller
    private var entries: [Entry] = []

    init(poller: Poller) { self.poller = poller }

    func open(_ address: UnsafePointer<curl_sockaddr>) -> Int32 {
        let socket = libretto_open_socket(address)
        if socket >= 0 { self[socket] = Entry(isOurs: true) }
        return socket
    }

    func close(_ socket: Int32) -> Int32 {
        register(socket, 0)
        self[socket] = Entry()
        return CCurl.close(socket)
    }

    func want(_ socket: Int32, _ interest: Int32) {
        self[socket].wanted = interest
        if interest != 0 || !self[socket].isOurs { register(socket, interest) }
    }

    func wait(milliseconds: Int32, report: (Int32, Int32) -> Void) {
        poller.wait(milliseconds: milliseconds) { socket, events in
            let wanted = self[socket].wanted
            if wanted == 0 { register(socket, 0) } else if events & wanted != 0 { report(socket, events & wanted) }
        }
    }

    private func register(_ socket: Int32, _ interest: Int32) {
        let old = self[socket].registered
        guard old != interest else { return }
        poller.change(socket, from: old, to: interest)
        self[socket].registered = interest
    }

    private subscript(socket: Int32) -> Entry {
        get { entries.indices.contains(Int(socket)) ? entries[Int(socket)] : Entry() }
        set {
            guard socket >= 0 else { return }
            while entries.count <= socket { entries.append(Entry()) }
            entries[Int(socket)] = newValue
        }
    }
}
