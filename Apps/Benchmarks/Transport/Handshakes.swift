import Foundation
import LibrettoClient
import LibrettoCurl
import LibrettoTransport
import TestSupport

/// 64 new TLS connections from a new transport, trusting the system's authorities or a `caFile`.
struct Handshakes {
    let nginx: Nginx

    func report() async throws {
        guard let system = SystemAuthorities.builtIn else {
            throw SetupFailure("This libcurl has no cache of authorities, or no folder of them beside its file.")
        }
        // The system's own file cannot be added to, so a copy with the server's authority stands in for it.
        let text = try Data(contentsOf: URL(filePath: system.file)) + Data(contentsOf: nginx.certificates["ca.pem"])
        let bundle = try nginx.folder.write(text, to: "bundle.pem")
        let authorities = SystemAuthorities(file: bundle.path, folder: system.folder)

        row("64 handshakes, medians of 15", "system ms", "caFile ms", "ratio", "target")
        let peers = [("caFile has the same authorities", bundle), ("caFile has one", nginx.certificates["ca.pem"])]
        for (name, file) in peers {
            var ours: [Double] = []
            var theirs: [Double] = []
            for _ in 1...15 {
                ours.append(
                    try await time(CurlEngine(options: ConnectionOptions(), environment: [:], authorities: authorities))
                )
                theirs.append(try await time(CurlEngine(options: ConnectionOptions(caFile: file))))
            }
            let ratio = median(zip(ours, theirs).map { $0 / $1 })
            row(
                name, figure(median(ours)), figure(median(theirs)), figure(ratio, decimals: 2),
                "1.5 \(verdict(ratio <= 1.5))")
        }
    }

    private func median(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }

    /// In milliseconds. The server closes each connection after one answer.
    private func time(_ engine: CurlEngine) async throws -> Double {
        let client = NetworkClient(baseURL: nginx[.http1, "/"], transport: HTTPTransport(engine: engine))
        let elapsed = try await ContinuousClock().measure {
            try await withThrowingDiscardingTaskGroup { group in
                for _ in 1...64 { group.addTask { _ = try await client.send(Fetch<Data>(path: "resumed")) } }
            }
        }
        return elapsed / .milliseconds(1)
    }
}
