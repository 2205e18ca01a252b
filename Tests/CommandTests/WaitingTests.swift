import TestSupport
import Testing

struct WaitingTests {
    @Test func aWaitInAPipeIsOneLine() async throws {
        let result = try await libretto(["get", demoURL("/errors/429"), "--retries", "1"])
        #expect(
            result.status == 4 && result.errors.hasPrefix("libretto: Trying again in 1 second, after status 429.\n"))
    }
}
