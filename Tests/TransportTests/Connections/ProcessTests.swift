import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

/// Claims about a whole process, each checked in a child of its own.
@Suite struct ProcessTests {
    @Test func tenThousandCallsAtOnceFinishUnder1024OpenFiles() async throws {
        let nginx = try await Nginx.shared
        let urls = [nginx[.plain, "/about"], nginx[.http2, "/about"]]
        let authority = nginx.certificates["ca.pem"]
        await #expect(processExitsWith: .success) { [urls = urls as [URL], authority = authority as URL] in
            try limitOpenFiles(to: 1024)
            let transport = HTTPTransport(options: ConnectionOptions(caFile: authority, maxConnectionsPerHost: .max))
            let calls = (0..<10_000).map { index in Task { try await transport.get(urls[index % 10 / 9]).status } }
            var answered = 0
            for call in calls where try await call.value == 200 { answered += 1 }
            #expect(answered == 10_000)
        }
    }

    @Test func releasedTransportsLeaveNoThreadOrDescriptor() async throws {
        let url = try await Nginx.shared[.plain, "/about"]
        await #expect(processExitsWith: .success) { [url = url as URL] in
            func count(_ name: String) -> Int {
                (try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/" + name).count) ?? 0
            }
            try await Task.sleep(for: .milliseconds(1))
            let (threads, descriptors) = (count("task"), count("fd"))
            var transports = (1...40).map { _ in HTTPTransport() }
            for transport in transports { _ = try await transport.get(url) }
            #expect(count("task") > threads + 30 && count("fd") >= descriptors + 40)
            transports = []
            // The task pool may have gained a few of each.
            #expect(await eventually { count("task") < threads + 10 && count("fd") < descriptors + 10 })
        }
    }

    @Test(arguments: Wire.allCases) func loopbackIsReachedDirectlyWhenHTTPProxyIsSet(wire: Wire) async throws {
        let (url, proxy) = (try await FaultServer.shared["/ok"], try await WireServer.shared.url.absoluteString)
        let isCurl = wire == .curl
        try await wire.knownToFailOnURLSession("Foundation leaves the proxy variables to libcurl.") {
            await #expect(processExitsWith: .success) {
                [url = url as URL, proxy = proxy as String, isCurl = isCurl as Bool] in
                setenv("http_proxy", proxy, 1)
                for name in ["no_proxy", "NO_PROXY"] { unsetenv(name) }
                let response = try await (isCurl ? Wire.curl : .urlSession).transport().get(url)
                exit(response.bodyText == okBody ? 0 : 1)
            }
        }
    }
}
