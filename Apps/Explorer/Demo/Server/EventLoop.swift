import Dispatch
import LibrettoPlumbing

/// One thread that sleeps in `poll` and serves every connection.
final class EventLoop {
    private static let connectionLimit: Int = 512

    private let listener: Int32
    private let stopSocket: Int32
    private let api: WeatherAPI
    private var connections: [Connection] = []
    private var acceptsAgainAt: ContinuousClock.Instant?
    private var finished: DispatchSemaphore?

    init(listener: Int32, stopSocket: Int32, api: WeatherAPI) {
        self.listener = listener
        self.stopSocket = stopSocket
        self.api = api
    }

    /// Hands the loop over to a new thread, which alone touches it from then on.
    func start(signalling finished: DispatchSemaphore) -> Bool {
        self.finished = finished
        // The thread inherits this mask, which leaves signals such as a resize to the program's own threads.
        var all = sigset_t()
        var previous = sigset_t()
        sigfillset(&all)
        pthread_sigmask(SIG_SETMASK, &all, &previous)
        defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
        #if canImport(Glibc)
        var thread = pthread_t()
        #else
        var thread: pthread_t?
        #endif
        let loop = Unmanaged.passRetained(self)
        let code = pthread_create(
            &thread, nil,
            { (pointer: UnsafeMutableRawPointer?) in
                pthread_detach(pthread_self())
                if let pointer { Unmanaged<EventLoop>.fromOpaque(pointer).takeRetainedValue().run() }
                return nil
            }, loop.toOpaque())
        if code != 0 { loop.release() }
        return code == 0
    }

    private func run() {
        while serveOnce() {}
        connections = []
        close(listener)
        close(stopSocket)
        finished?.signal()
    }

    /// Waits for the next events and handles them. It returns `false` when the server is to stop.
    private func serveOnce() -> Bool {
        if let time = acceptsAgainAt, time <= .now { acceptsAgainAt = nil }
        var watched = [watch(stopSocket, POLLIN), watch(acceptsAgainAt == nil ? listener : -1, POLLIN)]
        watched += connections.map { watch($0.descriptor, $0.interest) }
        guard poll(&watched, nfds_t(watched.count), timeout) >= 0 else { return Sockets.wouldBlock }
        guard watched[0].revents == 0 else { return false }
        connections = zip(connections, watched.dropFirst(2)).compactMap { connection, event in
            connection.advance(isReady: event.revents != 0, api: api) ? connection : nil
        }
        if watched[1].revents != 0 { acceptWaiting() }
        return true
    }

    private func watch(_ descriptor: Int32, _ events: Int32) -> pollfd {
        pollfd(fd: descriptor, events: Int16(events), revents: 0)
    }

    private var timeout: Int32 {
        let deadlines = connections.map(\.answersAt) + [acceptsAgainAt]
        guard let soonest = deadlines.compactMap({ $0 }).min() else { return -1 }
        return Int32(max(0, (soonest - .now) / .milliseconds(1)).rounded(.up))
    }

    private func acceptWaiting() {
        for _ in 0..<64 {
            let descriptor = accept(listener, nil, nil)
            guard descriptor >= 0 else {
                // Out of descriptors, the listener stays readable, and polling it would spin.
                if !Sockets.wouldBlock { acceptsAgainAt = .now + .milliseconds(100) }
                return
            }
            Sockets.prepare(descriptor)
            Sockets.enable(TCP_NODELAY, level: Int32(IPPROTO_TCP), on: descriptor)
            if connections.count >= Self.connectionLimit,
                let leastRecent = connections.indices.min(by: { connections[$0].lastUsed < connections[$1].lastUsed })
            {
                connections.remove(at: leastRecent)
            }
            connections.append(Connection(descriptor))
        }
    }
}
