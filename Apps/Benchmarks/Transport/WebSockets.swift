import Foundation
import LibrettoPlumbing
import LibrettoTransport
import LibrettoWebSocket
import TestSupport

/// WebSocket messages, beside the client of Python's `websockets`.
struct WebSockets {
    private struct Trade: Decodable {
        let created: Int
    }

    private static let peer: [String] = [
        Project.pythonTools + "/python", Project.root.appending(path: "Apps/Benchmarks/Sockets/peer.py").path,
    ]

    private let client: NetworkClient
    private let address: String

    static func report() async throws {
        let server = try ChildProcess(peer)
        defer { server.signal() }
        let address = "ws://127.0.0.1:\(try await server.firstLines(1)[0])/"
        let client = NetworkClient(baseURL: URL(string: address), transport: HTTPTransport())
        let sockets = WebSockets(client: client, address: address)
        try await reportMemory(overAMillion: "messages") { tick in
            try await sockets.read("flood/1000000") { _ in tick() }
        }
        try await sockets.reportRate()
        try await sockets.reportDelay()
        try await sockets.reportThreads()
    }

    private func read(_ path: String, each take: (WebSocketMessage) -> Void) async throws {
        try await client.withWebSocket(BasicRequest(path: RoutePath(path))) { socket in
            for try await message in socket.messages { take(message) }
        }
    }

    private func reportRate() async throws {
        let count = 200_000
        var seconds: [String: [Double]] = [:]
        for _ in 0..<7 {
            let path = "flood/\(count)"
            var counts: [Int] = [0]
            let own = try await ContinuousClock().measure {
                try await read(path) { counts[0] += $0.text.isEmpty ? 0 : 1 }
            }
            seconds["SDK", default: []].append(own / .seconds(1))
            for (name, options) in ["The command": "", "The command, as rows": "--all"] {
                let line = "'\(Project.root.path)/.build/release/libretto-cli' get \(address + path) \(options) | wc -l"
                let start = ContinuousClock.now
                counts.append(Int(try await run(["sh", "-c", line]).output.trimmed) ?? 0)
                seconds[name, default: []].append((.now - start) / .seconds(1))
            }
            let words = try await run(Self.peer + [address + path]).output.split(whereSeparator: \.isWhitespace)
            guard counts.allSatisfy({ $0 == count }), words.first == "\(count)", let peer = Double(words[1]) else {
                throw SetupFailure("The messages differ from those sent.")
            }
            seconds["peer", default: []].append(peer)
        }
        let peer = seconds.removeValue(forKey: "peer") ?? []
        row("Small messages a second", "Libretto", "websockets", "ratio", "at least 2")
        for (name, own) in seconds.sorted(by: { $0.key < $1.key }) {
            let ratio = percentile(50, of: zip(peer, own).map(/))
            let rates = [own, peer].map { figure(Double(count) / percentile(50, of: $0)) }
            row(name, rates[0], rates[1], figure(ratio, decimals: 2), verdict(ratio >= 2))
        }
    }

    private func reportDelay() async throws {
        var delays: [Double] = []
        try await client.withWebSocket(BasicRequest(path: "paced/2000")) { socket in
            for try await trade in socket.messages(as: Trade.self) {
                delays.append(Usage.milliseconds(sinceMonotonic: trade.created))
            }
        }
        guard delays.count == 2000 else { throw SetupFailure("\(delays.count) messages came.") }
        let tail = percentile(99, of: delays)
        row("From the socket to the loop, ms", "median", "p99", "within 1")
        row("", figure(percentile(50, of: delays), decimals: 2), figure(tail, decimals: 2), verdict(tail <= 1))
    }

    private func reportThreads() async throws {
        var sockets = [try await client.openWebSocket(BasicRequest(path: "idle/0"))]
        defer { for socket in sockets { socket.abort() } }
        let (threads, size) = (Usage.threads, Usage.megabytes)
        while sockets.count < 1000 { sockets.append(try await client.openWebSocket(BasicRequest(path: "idle/0"))) }
        row("Threads with idle sockets", "one", "1,000", "more MB", "no more")
        row("", "\(threads)", "\(Usage.threads)", figure(Usage.megabytes - size), verdict(Usage.threads <= threads))
    }
}
