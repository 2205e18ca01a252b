import Foundation
import LibrettoClient
import LibrettoTransport
import TestSupport

/// Typed server-sent events, beside what a user would write without them: `lines` and a `JSONDecoder`.
struct Events {
    private struct Chunk: Decodable {
        struct Choice: Decodable {
            let index: Int
            let delta: Delta
            let finishReason: String?

            enum CodingKeys: String, CodingKey {
                case index, delta
                case finishReason = "finish_reason"
            }
        }

        struct Delta: Decodable {
            let content: String
        }

        let id: String
        let object: String
        let created: Int
        let choices: [Choice]
    }

    private enum Reader: CaseIterable {
        case events, lines
    }

    private let client: NetworkClient

    static func report() async throws {
        let script = Project.root.appending(path: "Apps/Benchmarks/Events/server.py").path
        let server = try ChildProcess(["python3", script])
        defer { server.signal() }
        let url = URL(string: "http://127.0.0.1:" + (try await server.firstLines(1)[0]))
        let events = Events(client: NetworkClient(baseURL: url, transport: HTTPTransport()))
        try await reportMemory(overAMillion: "events") { tick in
            try await events.read("flood/1000000", with: .events) { _ in tick() }
        }
        try await events.reportRate()
        try await events.reportDelay()
    }

    private func read(_ path: String, with reader: Reader, each take: (Chunk) -> Void) async throws {
        let route = BasicRequest(path: RoutePath(path))
        switch reader {
        case .events:
            for try await event in client.events(route, as: Chunk.self) { take(event.value) }
        case .lines:
            let decoder = JSONDecoder()
            for try await line in try await client.stream(route).body.lines where line.hasPrefix("data: ") {
                take(try decoder.decode(Chunk.self, from: Data(line.utf8.dropFirst(6))))
            }
        }
    }

    private func reportRate() async throws {
        let count = 30_000
        var seconds: [Reader: [Double]] = [:]
        for _ in 0..<15 {
            for reader in Reader.allCases {
                var sum = 0
                let time = try await ContinuousClock().measure {
                    try await read("flood/\(count)", with: reader) { sum += $0.created + $0.choices.count }
                }
                guard sum == count / 1000 * 500_500 else { throw SetupFailure("The events differ from those sent.") }
                seconds[reader, default: []].append(time / .seconds(1))
            }
        }
        let own = seconds[.events] ?? []
        let peer = seconds[.lines] ?? []
        let ratio = percentile(50, of: zip(peer, own).map(/))
        let rates = [own, peer].map { figure(Double(count) / percentile(50, of: $0)) }
        row("Typed events a second", "events", "lines", "ratio", "at least 3")
        row("", rates[0], rates[1], figure(ratio, decimals: 2), verdict(ratio >= 3))
    }

    private func reportDelay() async throws {
        var delays: [Reader: [Double]] = [:]
        for _ in 0..<5 {
            for reader in Reader.allCases {
                try await read("paced/400", with: reader) { chunk in
                    delays[reader, default: []].append(Usage.milliseconds(sinceMonotonic: chunk.created))
                }
            }
        }
        row("From the socket to the loop, ms", "median", "p99", "within 2")
        for reader in Reader.allCases {
            let samples = delays[reader] ?? []
            guard samples.count == 2000 else { throw SetupFailure("\(samples.count) events came.") }
            let tail = percentile(99, of: samples)
            row(
                "\(reader)", figure(percentile(50, of: samples), decimals: 2), figure(tail, decimals: 2),
                reader == .events ? verdict(tail <= 2) : "")
        }
    }
}
