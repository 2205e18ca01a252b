import CCurl
import LibrettoCore
import LibrettoErrors

/// libcurl's pool of connections, with the sockets and the timer that drive it.
final class MultiHandle {
    let sockets: SocketTable
    /// When libcurl wants to run even if no socket is ready.
    private(set) var due: ContinuousClock.Instant?
    private let pointer: UnsafeMutableRawPointer
    private let limits: (perHost: Int, total: Int)

    init(poller: Poller, connectionsPerHost: Int, connections: Int) throws {
        guard let pointer = curl_multi_init() else { throw NetworkError.outOfMemory }
        self.pointer = pointer
        sockets = SocketTable(poller: poller)
        limits = (min(connectionsPerHost, connections), connections)
        allow(extraConnections: 0)
        libretto_multi_set_callbacks(pointer, Unmanaged.passUnretained(self).toOpaque()) {
            easy, socket, what, multi, _ in
            let interest = what == CURL_POLL_REMOVE ? 0 : what
            var stream: Transfer?
            if CurlLibrary.readsWhilePaused, interest != 0 {
                stream = unretained(EasyHandle.self, libretto_get_pointer(easy, CURLINFO_PRIVATE))?.transfer
            }
            unretained(MultiHandle.self, multi)?.sockets.want(socket, interest, for: stream)
            return 0
        } _: { _, milliseconds, multi in
            unretained(MultiHandle.self, multi)?.due = milliseconds < 0 ? nil : .now + .milliseconds(milliseconds)
            return 0
        }
    }

    deinit {
        libretto_multi_set_callbacks(pointer, nil, nil, nil)
        curl_multi_cleanup(pointer)
    }

    func allow(extraConnections extra: Int) {
        let raised = { (limit: Int) in min(limit, Int(Int32.max) - extra) + extra }
        libretto_multi_set_long(pointer, CURLMOPT_MAX_HOST_CONNECTIONS, raised(limits.perHost))
        libretto_multi_set_long(pointer, CURLMOPT_MAX_TOTAL_CONNECTIONS, raised(limits.total))
        libretto_multi_set_long(pointer, CURLMOPT_MAXCONNECTS, raised(limits.total))
    }

    func add(_ easy: EasyHandle) throws {
        let code = curl_multi_add_handle(pointer, easy.pointer)
        guard code == CURLM_OK else { throw NetworkError(.other, String(cString: curl_multi_strerror(code)) + ".") }
    }

    func remove(_ easy: EasyHandle) { curl_multi_remove_handle(pointer, easy.pointer) }

    /// Waits for sockets, and lets libcurl work on those that are ready.
    func wait(milliseconds: Int32) {
        var running: Int32 = 0
        sockets.wait(milliseconds: milliseconds) { curl_multi_socket_action(pointer, $0, $1, &running) }
    }

    func runTimerIfDue() {
        guard let due, due <= .now else { return }
        var running: Int32 = 0
        curl_multi_socket_action(pointer, CURL_SOCKET_TIMEOUT, 0, &running)
        // The timer callback is skipped when the time has not changed, which would leave nothing to wake for.
        var milliseconds = 0
        curl_multi_timeout(pointer, &milliseconds)
        self.due = milliseconds < 0 ? nil : .now + .milliseconds(milliseconds)
    }

    /// The next transfer that libcurl has finished with.
    func nextFinished() -> (EasyHandle, CURLcode)? {
        var left: Int32 = 0
        while let message = curl_multi_info_read(pointer, &left)?.pointee {
            let owner = libretto_get_pointer(message.easy_handle, CURLINFO_PRIVATE)
            if message.msg == CURLMSG_DONE, let easy = unretained(EasyHandle.self, owner) {
                return (easy, message.data.result)
            }
        }
        return nil
    }
}

/// The object that was given to libcurl as a callback's context.
func unretained<Object: AnyObject>(_: Object.Type, _ pointer: UnsafeMutableRawPointer?) -> Object? {
    pointer.map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
}
