import Foundation
import TestSupport

let modes: [String: (Nginx) async throws -> Void] = [
    "rates": { try await Rates(nginx: $0).report() },
    "handshakes": { try await Handshakes(nginx: $0).report() },
    "streams": { try await Streams(nginx: $0).report() },
    "events": { _ in try await Events.report() },
    "websockets": { _ in try await WebSockets.report() },
    "soak": { try await Soak(nginx: $0).report() },
]
guard CommandLine.arguments.count <= 2, let mode = modes[CommandLine.arguments.dropFirst().first ?? "rates"] else {
    FileHandle.standardError.write(
        Data("Usage: TransportBenchmark [rates | handshakes | streams | events | websockets | soak]\n".utf8))
    exit(2)
}
// URLSession would send even loopback traffic to a proxy.
for name in ["http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"] { unsetenv(name) }
do {
    let nginx = try await Nginx()
    defer { nginx.process.signal() }
    try await mode(nginx)
} catch {
    FileHandle.standardError.write(Data("The benchmark failed: \(error)\n".utf8))
    exit(1)
}
