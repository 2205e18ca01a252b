import CCurl
import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// One WebSocket on an event loop, from its handshake to its close. Pings are answered whether or not its user reads.
///
/// Invariant: it is touched only by the event loop's thread. Its user reaches it through `mailbox`.
final class CurlSocket: @unchecked Sendable {
    /// How often it reads before the other sockets have their turn.
    private static let readsPerTurn: Int = 4

    private let context: RequestContext
    private var loop: EventLoop?
    /// `nil` once it has been released.
    private var connection: RawConnection?
    private var opening: (transfer: Transfer, handshake: SocketHandshake)?
    private var mailbox: SocketMailbox?
    private var reader: WebSocketReader
    /// The messages that the connection is writing.
    private var writing: [WebSocketMessage] = []
    /// Only the latest ping needs an answer.
    private var controls: [WebSocketFrame: Data] = [:]
    private var ownClose: (closure: WebSocketClosure, time: ContinuousClock.Instant)?
    private var lastHeard: ContinuousClock.Instant = .now
    private var hasPinged: Bool = false
    private var isPaused: Bool = false
    /// What has come before it is still read, since that may say why.
    private var writeFailure: (any Error)?

    init(_ transfer: Transfer, on easy: EasyHandle, in loop: EventLoop) {
        let handshake = SocketHandshake(transfer.request)
        self.loop = loop
        context = transfer.context
        opening = (transfer, handshake)
        reader = WebSocketReader(limit: context.limits.maxBodySize)
        connection = RawConnection(easy)
        connection?.begin(writing: handshake.requestBytes)
    }

    /// Does what can be done without waiting.
    func advance() {
        if mailbox?.isAborted ?? false { return leave() }
        do {
            write()
            try read()
            write()
        } catch let fault as WebSocketReader.Fault {
            let error = NetworkError(fault.isTooLarge ? .tooLarge : .invalidResponse, "The server sent \(fault.what).")
            end(.failure(error), saying: fault.code)
        } catch {
            end(.failure(error), saying: nil)
        }
        guard let connection, let loop else { return }
        let interest = (isPaused ? 0 : CURL_POLL_IN) | (connection.isWriting ? CURL_POLL_OUT : 0)
        loop.multi.sockets.hand(connection.descriptor, to: self, for: interest)
        loop.watch(expiry)
    }

    /// Ends it because its user has gone.
    func leave() { end(.failure(CancellationError()), saying: 1001) }

    /// Closes the connection.
    func release() {
        guard let connection = connection.take(), let loop = loop.take() else { return }
        loop.multi.sockets.hand(connection.descriptor, to: nil, for: 0)
        // The common pool would keep it open until it next looks for dead connections.
        if !CurlLibrary.findsConnectionInOwnPool { shutdown(connection.descriptor, Int32(SHUT_RDWR)) }
        loop.multi.remove(connection.easy)
        loop.forget(self)
        (opening, mailbox) = (nil, nil)
    }

    /// Pings or ends it if that is due, and gives when to look again.
    func checkLimits(now: ContinuousClock.Instant) -> ContinuousClock.Instant? {
        guard let due = expiry, due <= now else { return expiry }
        if let deadline = context.socketDeadline, deadline <= now {
            end(.failure(NetworkError.pastDeadline(context)), saying: 1001)
        } else if let ownClose, connection?.isWriting == false {
            end(.success(ownClose.closure), saying: nil)
        } else if hasPinged || stall.map({ $0 <= now }) ?? false {
            end(.failure(NetworkError.idle(context)), saying: nil)
        } else {
            hasPinged = true
            controls[.ping] = Data()
            advance()
        }
        return expiry
    }

    /// When a write has waited for too long.
    private var stall: ContinuousClock.Instant? {
        connection.flatMap { $0.isWriting ? $0.lastWrite + context.limits.boundedIdleTimeout : nil }
    }

    /// The limits of the handshake are its transfer's. A server is not blamed for the time that its user does not read.
    private var expiry: ContinuousClock.Instant? {
        guard let connection, opening == nil else { return nil }
        let idle = context.limits.boundedIdleTimeout
        var due: ContinuousClock.Instant?
        if let ownClose, !connection.isWriting {
            due = max(ownClose.time, connection.lastWrite) + SocketMailbox.closingTime
        } else if !isPaused, !connection.isWriting {
            due = lastHeard + (hasPinged ? idle : idle / 2)
        }
        return earlier(earlier(due, stall), context.socketDeadline)
    }

    private func write() {
        do {
            while connection != nil, writeFailure == nil {
                let wasWriting = connection?.isWriting ?? false
                try connection?.flush()
                guard connection?.isWriting == false else { return }
                // A ping waits behind the messages, so the server's silence counts from their end.
                if wasWriting, hasPinged, !writing.isEmpty { lastHeard = .now }
                mailbox?.didWrite(exchange(&writing, with: []))
                let frames = nextFrames()
                if frames.isEmpty { return }
                connection?.begin(writing: frames)
            }
        } catch {
            writeFailure = error
        }
    }

    private func nextFrames() -> [UInt8] {
        guard ownClose == nil, let orders = mailbox?.takeOrders() else { return [] }
        var frames: [UInt8] = []
        for (frame, payload) in exchange(&controls, with: [:]) { Self.add(frame, payload, to: &frames) }
        for message in orders.messages { Self.add(message.isBinary ? .binary : .text, message.data, to: &frames) }
        writing = orders.messages
        if let closure = orders.closure {
            ownClose = (closure, .now)
            Self.add(.close, WebSocketFrame.closePayload(code: closure.code, reason: closure.reason), to: &frames)
        }
        return frames
    }

    private func read() throws {
        for _ in 0..<Self.readsPerTurn {
            guard let connection, let loop else { return }
            let wasPaused = exchange(&isPaused, with: mailbox?.hasRoom == false)
            if isPaused { return }
            if wasPaused { lastHeard = .now }
            guard let count = try connection.read(into: &loop.readBuffer) else {
                if let writeFailure { throw writeFailure }
                return
            }
            (lastHeard, hasPinged) = (.now, false)
            let piece = loop.readBuffer[..<count]
            if opening == nil { try take(frames: piece) } else { try take(answer: piece) }
        }
        // TLS may hold bytes that the poller knows nothing of.
        loop?.inbox.post(.advance(self))
    }

    private func take(answer piece: ArraySlice<UInt8>) throws {
        guard var response = try opening?.handshake.take(piece), let (transfer, handshake) = opening, let loop else {
            return
        }
        response.timings = connection?.easy.timings
        if response.status == 101 {
            mailbox = SocketMailbox { [weak self, inbox = loop.inbox] in self.map { inbox.post(.advance($0)) } }
            response.attachments[SocketMailbox.self] = mailbox
            (opening, transfer.socket) = (nil, nil)
        }
        transfer.response = response
        try response.body.withUnsafeBytes { if !$0.isEmpty { try transfer.body.append($0) } }
        loop.end(transfer, with: nil)
        if mailbox != nil, !handshake.rest.isEmpty { try take(frames: handshake.rest[...]) }
    }

    private func take(frames piece: ArraySlice<UInt8>) throws {
        guard !piece.isEmpty else {
            // Many servers answer a close by hanging up.
            if let ownClose, !reader.isInsideMessage { return end(.success(ownClose.closure), saying: nil) }
            let place = reader.isInsideMessage ? "in the middle of a message" : "without a close"
            throw NetworkError(.connectionLost, "The connection ended \(place).")
        }
        var messages: [WebSocketMessage] = []
        defer { mailbox?.deliver(messages) }
        reader.append(piece)
        while let event = try reader.next() {
            switch event {
            case .text(let data): messages.append(WebSocketMessage(data: data, isBinary: false))
            case .binary(let data): messages.append(WebSocketMessage(data))
            case .ping(let payload): controls[.pong] = payload
            case .pong: break
            case .close(let code, let reason):
                mailbox?.deliver(exchange(&messages, with: []))
                return end(.success(WebSocketClosure(code: code, reason: reason)), saying: code)
            }
        }
    }

    /// - Parameter code: That of a close to send, if the connection takes it at once.
    private func end(_ ending: SocketMailbox.Ending, saying code: Int?) {
        if case .failure(let error) = ending, let transfer = opening?.transfer { loop?.end(transfer, with: error) }
        if let code, ownClose == nil, connection?.isWriting == false {
            var frame: [UInt8] = []
            Self.add(.close, WebSocketFrame.closePayload(code: code, reason: ""), to: &frame)
            connection?.begin(writing: frame)
            try? connection?.flush()
        }
        mailbox?.end(ending)
        release()
    }

    private static func add(_ frame: WebSocketFrame, _ payload: Data, to frames: inout [UInt8]) {
        frame.write(payload, mask: .random(in: 0...UInt32.max), to: &frames)
    }
}
