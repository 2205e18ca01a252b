import ExplorerSession
import Libretto
import LibrettoPlumbing
import Testing

@Suite struct StreamRowTests {
    @Test func eventsThatShareALongIDComeInSmallBatches() async throws {
        let text = "id: " + String(repeating: "x", count: 100_000) + "\n" + String(repeating: "data: a\n\n", count: 44)
        let unread = Lock<Data?>(Data(text.utf8))
        var response = NetworkResponse(status: 200, headers: ["Content-Type": "text/event-stream"], body: Data())
        response.stream = BodyStream { unread.withLock { $0.take() } }
        let reply = try #require(LiveReply(response, settings: SessionSettings(environment: [:])))
        var rows = StreamRows(reply, limit: 1 << 20)
        var counts: [Int] = []
        while let batch = try await rows.next() { counts.append(batch.rows.count) }
        #expect(counts.reduce(0, +) == 44 && counts.allSatisfy { $0 < 12 } && rows.remark == nil)
    }
}
