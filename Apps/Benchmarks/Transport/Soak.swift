import Foundation
import LibrettoClient
import LibrettoTransport
import TestSupport

/// Half a million calls with cancellations and faults among them, and what the process holds along the way.
struct Soak {
    let nginx: Nginx

    func report() async throws {
        try limitOpenFiles(to: 1024)
        try nginx.folder.write(Data(repeating: 0x61, count: 1024), to: "1k")
        try nginx.folder.write(Data(repeating: 0x61, count: 100 << 10), to: "100k")
        try nginx.folder.write("not gzip", to: "damaged.gz")

        row("Calls, 64 at once", "seconds", "memory MB", "files", "threads")
        let (start, descriptors) = (ContinuousClock.now, Usage.descriptors)
        func show(_ name: String) {
            let seconds = figure((.now - start) / .seconds(1), decimals: 1)
            row(name, seconds, figure(Usage.megabytes, decimals: 1), "\(Usage.descriptors)", "\(Usage.threads)")
        }
        show("0")
        do {
            let transport = HTTPTransport(options: ConnectionOptions(caFile: nginx.certificates["ca.pem"]))
            let plain = NetworkClient(baseURL: nginx[.plain, "/"], transport: transport)
            let secure = NetworkClient(baseURL: nginx[.http2, "/"], transport: transport)
            for round in 1...10 {
                try await spread(50_000, width: 64) { try await Self.call($0, on: $0 / 100 % 4 == 0 ? secure : plain) }
                show("\(round * 50_000)")
            }
            try await spread(10_000, width: 10_000) { _ in _ = try await plain.send(Fetch<Data>(path: "1k")) }
            show("then 10,000 at once, 1,024 files")
        }
        _ = await eventually(seconds: 5) { Usage.descriptors <= descriptors }
        show("client released")
    }

    private func spread(_ count: Int, width: Int, _ call: @escaping @Sendable (Int) async throws -> Void) async throws {
        try await withThrowingDiscardingTaskGroup { group in
            for first in 0..<width {
                group.addTask { for number in stride(from: first, to: count, by: width) { try await call(number) } }
            }
        }
    }

    private static func call(_ number: Int, on client: NetworkClient) async throws {
        switch number % 100 {
        case 0..<4:
            let call = Task { try await client.send(Fetch<Data>(path: number % 2 == 0 ? "100k" : "slow/100k")) }
            try await Task.sleep(for: .microseconds(number % 997))
            call.cancel()
            do { _ = try await call.value } catch is CancellationError {}
        case 4: try await expect(.timeout, "slow/100k", client, CallLimits(timeout: .milliseconds(5)))
        case 5: try await expect(.tooLarge, "100k", client, CallLimits(maxBodySize: 100))
        case 6: try await expect(.invalidResponse, "damaged", client)
        case 7: try await expect(.connectionLost, "drop", client)
        case 8: try await expect(.notFound, "absent", client)
        case 9: _ = try await client.stream(Fetch<Data>(path: "100k"))
        case 10: _ = try await client.stream(Fetch<Data>(path: "100k")).body.collect()
        case 11: try await client.send(Fetch<Data>(path: "moved"))
        case 12..<20: try await client.send(Note())
        default: try await client.send(Fetch<Data>(path: number % 10 == 0 ? "100k" : "1k"))
        }
    }

    private static func expect(
        _ kind: NetworkError.Kind, _ path: String, _ client: NetworkClient, _ limits: CallLimits = CallLimits()
    ) async throws {
        var client = client
        client.limits = limits
        do {
            try await client.send(Fetch<Data>(path: path))
            throw SetupFailure("\(path) did not fail.")
        } catch let error as NetworkError where error.kind == kind {}
    }

    private struct Note: PostRoute {
        let path: String = "about"
        let parameters: [String: String] = ["text": "hello"]
    }
}
