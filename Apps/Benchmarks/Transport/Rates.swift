import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTransport
import TestSupport

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// `NetworkClient.send` beside a peer, in turns, against the same nginx.
struct Rates {
    typealias Contender = (Duration) async throws -> Sample

    let nginx: Nginx

    func report() async throws {
        for (name, size) in [("1k", 1 << 10), ("100k", 100 << 10)] {
            try nginx.folder.write(Data(repeating: 0x61, count: size), to: name)
        }
        try nginx.folder.write(JSONEncoder().encode(Ticket.list), to: "tickets.json")
        let authority = nginx.certificates["ca.pem"]
        let transport = HTTPTransport(options: ConnectionOptions(caFile: authority))
        let client = NetworkClient(baseURL: nginx[.plain, "/"], transport: transport)
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        configuration.httpMaximumConnectionsPerHost = 64
        let session = URLSession(configuration: configuration)

        func ours(_ client: NetworkClient, _ name: String, _ size: Int, width: Int) -> Contender {
            {
                try await Sample(width: width, span: $0) {
                    try await client.send(Fetch<Data>(path: name)).count == size
                }
            }
        }
        func theirs(_ name: String, _ size: Int, width: Int) -> Contender {
            let url = nginx[.plain, "/" + name]
            return { try await Sample(width: width, span: $0) { try await session.data(from: url).0.count == size } }
        }

        row(
            "Medians of 15, Libretto then peer", "calls/s", "calls/s", "CPU µs", "CPU µs", "p99 ms", "p99 ms", "ratio",
            "target")
        try await race("1 KB, one at a time", 3, ours(client, "1k", 1024, width: 1), theirs("1k", 1024, width: 1))
        try await race("1 KB, 64 at once", 10, ours(client, "1k", 1024, width: 64), theirs("1k", 1024, width: 64))
        try await race(
            "100 KB, 64 at once", 6.5, ours(client, "100k", 102_400, width: 64), theirs("100k", 102_400, width: 64))

        func plainCurl(_ url: URL, width: Int) -> Contender {
            let floor = PlainCurl(url: url, authority: authority, width: width, size: 1024)
            return { span in try await Sample { try floor.run(for: span) } }
        }
        var equipped = client
        equipped.interceptors = [
            RetryInterceptor(), HeaderAdapter(["X-Client": "benchmark"]),
            BearerAuthenticator(token: "0123456789abcdef0123456789abcdef"),
        ]
        for (name, width, target) in [("one at a time", 1, 0.55), ("64 at once", 64, 0.8)] {
            let bare = ours(client, "1k", 1024, width: width)
            try await race("1 KB, \(name); libcurl", target, bare, plainCurl(nginx[.plain, "/1k"], width: width))
            try await race("Pipeline, \(name); none", 0.95, ours(equipped, "1k", 1024, width: width), bare)
        }
        let secure = NetworkClient(baseURL: nginx[.http2, "/"], transport: transport)
        try await race(
            "TLS, HTTP/2, 64 at once; libcurl", 0.5, ours(secure, "1k", 1024, width: 64),
            plainCurl(nginx[.http2, "/1k"], width: 64))

        let url = nginx[.plain, "/tickets.json"]
        let decodeOurs: @Sendable () async throws -> [Ticket] = { try await client.send(Fetch(path: "tickets.json")) }
        let decodeTheirs: @Sendable () async throws -> [Ticket] = {
            try await JSONDecoder().decode([Ticket].self, from: session.data(from: url).0)
        }
        guard try await decodeOurs() == Ticket.list, try await decodeTheirs() == Ticket.list else {
            throw SetupFailure("The decoded values differ from those served.")
        }
        try await race("100 KB decoded, 64 at once", 3) {
            try await Sample(width: 64, span: $0) { try await decodeOurs().last == Ticket.list.last }
        } _: {
            try await Sample(width: 64, span: $0) { try await decodeTheirs().last == Ticket.list.last }
        }

        let crowded = NetworkClient(
            baseURL: nginx[.plain, "/"],
            transport: HTTPTransport(options: ConnectionOptions(maxConnectionsPerHost: 264)))
        let descriptors = Usage.descriptors
        let stalled = (1...200).map { _ in Task { try await crowded.send(Fetch<Data>(path: "slow/100k")) } }
        guard await eventually({ Usage.descriptors >= descriptors + 200 }) else {
            throw SetupFailure("The stalled transfers did not open.")
        }
        try await race(
            "1 KB, 64 at once, 200 stalled", nil, ours(crowded, "1k", 1024, width: 64),
            ours(client, "1k", 1024, width: 64))
        for call in stalled { call.cancel() }
        print("The peer is URLSession unless one is named, and Libretto with none stalled in the last row.")
    }

    private func race(_ name: String, _ target: Double?, _ ours: Contender, _ theirs: Contender) async throws {
        _ = try await (ours(.milliseconds(200)), theirs(.milliseconds(200)))
        var (mine, peer): ([Sample], [Sample]) = ([], [])
        for _ in 1...15 {
            mine.append(try await ours(.milliseconds(250)))
            peer.append(try await theirs(.milliseconds(250)))
        }
        // Each round is set against its neighbour, so that a drift in the machine's speed cancels.
        let ratio = zip(mine, peer).map { $0.rate / $1.rate }.sorted()[mine.count / 2]
        row(
            name, figure(mine.median(\.rate)), figure(peer.median(\.rate)), figure(mine.median(\.cpuMicroseconds)),
            figure(peer.median(\.cpuMicroseconds)), figure(mine.median(\.tailMilliseconds), decimals: 2),
            figure(peer.median(\.tailMilliseconds), decimals: 2), figure(ratio, decimals: 2),
            target.map { "\($0) \(verdict(ratio >= $0))" } ?? "none")
    }
}
