import Foundation
import LibrettoClient
import LibrettoTransport
import TestSupport

/// 1 GB in each direction, with the most memory that the process has ever held.
struct Streams {
    let nginx: Nginx
    private static let size: Int = 1 << 30

    func report() async throws {
        let (source, copy) = (try nginx.folder.write(Data(), to: "source"), nginx.folder["copy"])
        var generator = SeededGenerator(seed: 1)
        let handle = try FileHandle(forWritingTo: source)
        // A sparse file with a mark in each megabyte costs little disk and still shows a misplaced piece.
        for offset in stride(from: (1 << 20) - 8, to: Self.size, by: 1 << 20) {
            try handle.seek(toOffset: UInt64(offset))
            try handle.write(contentsOf: withUnsafeBytes(of: generator.next()) { Data($0) })
        }
        try handle.close()

        row("1 GB", "seconds", "MB/s", "peak MB", "under 50")
        let transport = HTTPTransport(options: ConnectionOptions(caFile: nginx.certificates["ca.pem"]))
        for (name, listener) in [("Plain", Nginx.Listener.plain), ("TLS", .http2)] {
            let client = NetworkClient(baseURL: nginx[listener, "/"], transport: transport)
            try await measure("\(name), upload from a file", comparing: copy, with: source) {
                try await client.send(Store(parameters: .file(source)))
            }
            try await measure("\(name), download to a file", comparing: copy, with: source) {
                try await client.download(Fetch<Data>(path: "source"), to: copy)
            }
            try await measure("\(name), reader that waits 1 s") {
                let body = try await client.stream(Fetch<Data>(path: "source")).body
                try await Task.sleep(for: .seconds(1))
                guard try await body.reduce(0, { $0 + $1.count }) == Self.size else {
                    throw SetupFailure("The stream has the wrong length.")
                }
            }
        }
    }

    private func measure(
        _ name: String, comparing copy: URL? = nil, with source: URL? = nil, _ work: () async throws -> Void
    ) async throws {
        let seconds = try await ContinuousClock().measure { try await work() } / .seconds(1)
        if let copy, let source {
            guard try await run(["cmp", source.path, copy.path]).status == 0 else {
                throw SetupFailure("The copy differs from its source.")
            }
            try FileManager.default.removeItem(at: copy)
        }
        let peak = Usage.peakMegabytes
        row(name, figure(seconds, decimals: 2), figure(1024 / seconds), figure(peak, decimals: 1), verdict(peak < 50))
    }

    private struct Store: PutRoute {
        let path: String = "copy"
        let parameters: RequestBody
    }
}
