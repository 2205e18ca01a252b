import CCurl
import LibrettoErrors

/// Waits on many sockets at a cost that depends only on how many are ready.
///
/// Interests and events are masks of `CURL_POLL_IN` and `CURL_POLL_OUT`.
final class Poller: Sendable {
    private let queue: Int32
    private static let batch: Int = 128

    #if os(Linux)
    private let bell: Int32

    init() throws {
        queue = epoll_create1(Int32(EPOLL_CLOEXEC))
        bell = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))
        // Edge-triggered, so that the counter never has to be read back.
        var event = epoll_event(events: EPOLLIN.rawValue | EPOLLET.rawValue, data: epoll_data_t(fd: bell))
        guard queue >= 0, bell >= 0, epoll_ctl(queue, EPOLL_CTL_ADD, bell, &event) == 0 else {
            throw NetworkError.system("open an event queue", code: queue < 0 || bell < 0 ? EMFILE : libretto_errno())
        }
    }

    deinit {
        close(bell)
        close(queue)
    }

    func wake() { eventfd_write(bell, 1) }

    func change(_ socket: Int32, from old: Int32, to new: Int32) {
        let reads = new & CURL_POLL_IN != 0 ? EPOLLIN.rawValue : 0
        let writes = new & CURL_POLL_OUT != 0 ? EPOLLOUT.rawValue : 0
        var event = epoll_event(events: reads | writes, data: epoll_data_t(fd: socket))
        let action = new == 0 ? EPOLL_CTL_DEL : old == 0 ? EPOLL_CTL_ADD : EPOLL_CTL_MOD
        // A descriptor that was closed and opened anew has left the queue by itself.
        if epoll_ctl(queue, action, socket, &event) != 0, action == EPOLL_CTL_MOD {
            epoll_ctl(queue, EPOLL_CTL_ADD, socket, &event)
        }
    }

    /// Waits up to `milliseconds`, or for ever if negative, and reports each socket that is ready.
    func wait(milliseconds: Int32, report: (Int32, Int32) -> Void) {
        withUnsafeTemporaryAllocation(of: epoll_event.self, capacity: Self.batch) { events in
            guard let start = events.baseAddress else { return }
            let count = epoll_wait(queue, start, Int32(Self.batch), milliseconds)
            for event in events.prefix(max(0, Int(count))) where event.data.fd != bell {
                // An error is reported as readiness, so that libcurl reads what came before it and then meets it.
                let broken = EPOLLERR.rawValue | EPOLLHUP.rawValue
                let reads = event.events & (EPOLLIN.rawValue | broken) != 0 ? CURL_POLL_IN : 0
                let writes = event.events & (EPOLLOUT.rawValue | broken) != 0 ? CURL_POLL_OUT : 0
                report(event.data.fd, reads | writes)
            }
        }
    }
    #else
    init() throws {
        queue = kqueue()
        guard queue >= 0 else { throw NetworkError.system("open an event queue", code: libretto_errno()) }
        submit(0, EVFILT_USER, EV_ADD | EV_CLEAR)
    }

    deinit { close(queue) }

    func wake() { submit(0, EVFILT_USER, 0, notes: NOTE_TRIGGER) }

    func change(_ socket: Int32, from old: Int32, to new: Int32) {
        for (mask, filter) in [(CURL_POLL_IN, EVFILT_READ), (CURL_POLL_OUT, EVFILT_WRITE)] where (old | new) & mask != 0
        {
            submit(socket, filter, new & mask != 0 ? EV_ADD : EV_DELETE)
        }
    }

    func wait(milliseconds: Int32, report: (Int32, Int32) -> Void) {
        let span = milliseconds < 0 ? 86_400_000 : Int(milliseconds)
        var limit = timespec(tv_sec: span / 1000, tv_nsec: span % 1000 * 1_000_000)
        withUnsafeTemporaryAllocation(of: kevent.self, capacity: Self.batch) { events in
            let count = kevent(queue, nil, 0, events.baseAddress, Int32(Self.batch), &limit)
            for event in events.prefix(max(0, Int(count))) where event.filter != Int16(EVFILT_USER) {
                report(Int32(event.ident), event.filter == Int16(EVFILT_READ) ? CURL_POLL_IN : CURL_POLL_OUT)
            }
        }
    }

    private func submit(_ identifier: Int32, _ filter: Int32, _ flags: Int32, notes: Int32 = 0) {
        var change = kevent(
            ident: UInt(identifier), filter: Int16(filter), flags: UInt16(flags), fflags: UInt32(notes), data: 0,
            udata: nil)
        kevent(queue, &change, 1, nil, 0, nil)
    }
    #endif
}
