import Foundation
import LibrettoCore
import LibrettoCurl
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct BrokenConnectionTests {
    let brief = CallLimits(timeout: .seconds(1))

    func sharesAConnectionAgain(_ server: ConnectionServer) async throws -> Bool {
        try await eventually { try await server.post("about").bodyText == server.post("about").bodyText }
    }

    @Test func aSilentConnectionIsRetiredByTheCallThatTimesOutOnIt() async throws {
        let server = try await ConnectionServer("relay")
        let before = try await server.get("about").bodyText
        try await server.silenceOpenConnections()
        #expect(try await failure { try await server.get("about", limits: brief) }.kind == .timeout)
        let after = try await server.post("about").bodyText
        #expect(after != before && after.hasPrefix("HTTP/2.0"))
        #expect(try await sharesAConnectionAgain(server))
    }

    @Test func aCallThatStillWaitsOnASilentConnectionIsNeitherEndedNorJoined() async throws {
        let server = try await ConnectionServer("relay")
        _ = try await server.get("about")
        try await server.silenceOpenConnections()
        let patient = Task { try await server.post("about") }
        try await Task.sleep(for: .milliseconds(200))
        #expect(try await failure { try await server.get("about", limits: brief) }.kind == .timeout)
        for _ in 1...3 { #expect(try await server.get("about").status == 200) }
        patient.cancel()
        await #expect(throws: CancellationError.self) { try await patient.value }
        #expect(try await sharesAConnectionAgain(server))
    }

    @Test func aColdBurstToAnHTTP1ServerDoesNotWaitForTheFirstAnswer() async throws {
        let server = try await ConnectionServer("http1")
        let calls = (1...40).map { _ in Task { try await server.get("meet/burst/40").status } }
        for call in calls { #expect(try await call.value == 200) }
    }

    @Test(arguments: ["reset", "close"]) func aHandshakeThatIsCutOffIsALostConnection(mode: String) async throws {
        let server = try await ConnectionServer(mode)
        let error = try await failure { try await server.get("") }
        #expect(error.kind == .connectionLost, "\(error.reason)")
    }

    @Test(arguments: [false, true]) func aRefusedPostIsSentAgainWhereLibcurlTellsOfIt(isReused: Bool) async throws {
        let server = try await ConnectionServer("refuse")
        if isReused { _ = try await server.get("") }
        if !isReused || CurlLibrary.reportsRefusedStreams {
            #expect(try await server.post("", body: .text("a")).bodyText == "1")
        } else {
            #expect(try await failure { try await server.post("", body: .text("a")) }.kind == .connectionLost)
            #expect(try await server.get("").bodyText == "0")
        }
    }

    @Test(.enabled(if: ProcessInfo.processInfo.environment["LIBRETTO_CURL_VERSION"] != nil))
    func theIntendedVersionIsLoaded() {
        #expect(CurlLibrary.version == ProcessInfo.processInfo.environment["LIBRETTO_CURL_VERSION"])
    }
}
