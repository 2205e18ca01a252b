import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Carries the messages of an open `URLSessionWebSocketTask` to and from its mailbox. URLSession answers pings itself.
final class SocketCarrier: Sendable {
    private let task: URLSessionWebSocketTask
    private let mailbox: SocketMailbox
    private let context: RequestContext
    private let lastHeard: Lock<ContinuousClock.Instant> = Lock(.now)

    private init(_ task: URLSessionWebSocketTask, mailbox: SocketMailbox, context: RequestContext) {
        self.task = task
        self.mailbox = mailbox
        self.context = context
    }

    static func start(_ task: URLSessionWebSocketTask, context: RequestContext) -> SocketMailbox {
        let carrier = SocketCarrier(task, mailbox: SocketMailbox(), context: context)
        Task {
            await withTaskGroup(of: Void.self) { group in
                group.addTask { await carrier.ending(carrier.read) }
                group.addTask { await carrier.ending(carrier.write) }
                group.addTask { await carrier.ending(carrier.watch) }
                await carrier.mailbox.waitForEnd()
                task.cancel(with: .goingAway, reason: nil)
                group.cancelAll()
            }
        }
        return carrier.mailbox
    }

    /// A close shows as the failure of whatever was waiting.
    private func ending(_ work: () async throws -> Void) async {
        do { try await work() } catch {
            guard task.closeCode == .invalid || task.closeCode == .abnormalClosure else {
                let reason = String(decoding: task.closeReason ?? Data(), as: UTF8.self)
                mailbox.end(.success(WebSocketClosure(code: task.closeCode.rawValue, reason: reason)))
                return
            }
            let known = error as? NetworkError ?? (error as? URLError).map(NetworkError.init)
            mailbox.end(.failure(known ?? NetworkError(.connectionLost, cause: error)))
        }
    }

    private func read() async throws {
        while try await mailbox.waitForRoom() {
            switch try await task.receive() {
            case .string(let text): mailbox.deliver([WebSocketMessage(text)])
            case .data(let data): mailbox.deliver([WebSocketMessage(data)])
            @unknown default: throw NetworkError(.invalidResponse, "The server sent a message of an unknown kind.")
            }
            lastHeard.withLock { $0 = .now }
        }
    }

    private func write() async throws {
        while let orders = try await mailbox.nextOrders() {
            for message in orders.messages {
                try await task.send(message.isBinary ? .data(message.data) : .string(message.text))
                mailbox.didWrite([message])
            }
            guard let closure = orders.closure else { continue }
            task.cancel(with: .init(rawValue: closure.code) ?? .normalClosure, reason: Data(closure.reason.utf8))
            try await Sleep.wait(for: SocketMailbox.closingTime)
            mailbox.end(.success(closure))
        }
    }

    private func watch() async throws {
        let idle = context.limits.boundedIdleTimeout
        while true {
            try await Sleep.wait(for: min(idle / 2, context.socketDeadline.map { $0 - .now } ?? idle))
            if let deadline = context.socketDeadline, deadline <= .now { throw NetworkError.pastDeadline(context) }
            // URLSession reads a pong only while a message is awaited.
            if !mailbox.hasRoom { lastHeard.withLock { $0 = .now } }
            guard .now - lastHeard.withLock({ $0 }) < idle else { throw NetworkError.idle(context) }
            task.sendPing { [lastHeard] error in if error == nil { lastHeard.withLock { $0 = .now } } }
        }
    }
}
