import ExplorerModel
import Foundation
import Libretto
import LibrettoTesting
import TestSupport
import Testing

struct StreamTests {
    private let driver: Driver
    private let feed: AsyncThrowingStream<Data, any Error>.Continuation

    /// On an event stream that the test feeds.
    init() throws {
        let (chunks, feed) = AsyncThrowingStream.makeStream(of: Data.self)
        self.feed = feed
        driver = try Driver(
            transport: MockTransport { _ in
                var response = NetworkResponse(status: 200, headers: ["Content-Type": "text/event-stream"])
                response.stream = BodyStream { try await chunks.first { _ in true } }
                return response
            })
        try driver.start(at: "http://127.0.0.1:1/chat")
    }

    private func send(_ numbers: ClosedRange<Int>) {
        feed.yield(Data(numbers.map { "id: \($0)\ndata: {\"word\":\"w\($0)x\"}\n\n" }.joined().utf8))
    }

    private func wait(for text: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
        let isShown = await eventually(seconds: 120) {
            driver.explorer.catchUp()
            return driver.screen.contains(text)
        }
        try #require(isShown, "No \(text) in:\n\(driver.screen)", sourceLocation: sourceLocation)
    }

    private func press(_ keys: String) async throws { try await driver.press(keys, settling: false) }

    private func saved(_ key: String) async throws -> String {
        try await driver.press("w\(key)␕~/\(key)\n")
        return try String(contentsOf: driver.home[key], encoding: .utf8)
    }

    @Test func rowsArriveAndAreFollowedUntilTheUserMoves() async throws {
        try await wait(for: "Nothing has come yet.")
        send(1...60)
        try await wait(for: "60 events · live · row 60")
        driver.expect("data.word", "w60x", "Esc stop", without: "w1x")
        try await press("k")
        send(61...90)
        try await wait(for: "90 events · live, G follows · row 59")
        try await press("G")
        send(91...91)
        try await wait(for: "91 events · live · row 91")
        try await press("2")
        driver.expect("event 91", "\"w91x\"")
        try await press("3")
        send(92...92)
        try await wait(for: "w92x")
        try await press("g")
        driver.expect("w1x")
    }

    @Test func escapeStopsAndKeepsWhatCame() async throws {
        send(1...2)
        try await wait(for: "2 events")
        try await press("\n")
        driver.expect("item 2")
        try await press("⎋")
        driver.expect("2 events · live")
        try await driver.press("⎋")
        driver.expect("2 events · stopped", "w1x", "What has come is kept")
        #expect(try await saved("c") == "id,event,data.word\n1,message,w1x\n2,message,w2x\n")
        #expect(try await saved("l").hasPrefix(#"{"id":"1","event":"message","data":{"word":"w1x"}}"#))
        #expect(try await saved("b").hasSuffix("id: 2\ndata: {\"word\":\"w2x\"}\n\n"))
    }

    @Test func aFilterTakesInTheRowsThatArrive() async throws {
        send(1...9)
        try await wait(for: "9 events")
        try await press("/w7\n")
        send(10...80)
        try await wait(for: "11 match")
        driver.expect("w7x", "w79x", without: "w80x")
    }

    @Test func aChatReadsAsText() async throws {
        let deltas = [#"{"role":"assistant"}"#] + (1...30).map { #"{"content":"word\#($0) "}"# }
        for delta in deltas { feed.yield(Data(#"data: {"id":"c","choices":[{"delta":\#(delta)}]}\#n\#n"#.utf8)) }
        try await wait(for: "31 events")
        try await press("6")
        driver.expect("word1 word2 word3", "┃ word13 word14", "joins data.choices.0.delta.content")
        feed.yield(Data("data: {\"choices\":[{\"delta\":{\"content\":\"end.\\nBye\"}}]}\n\ndata: [DONE]\n\n".utf8))
        try await driver.settle()
        driver.expect("word30 end.", "┃ Bye", "32 events · ended")
        #expect(try await saved("t").hasSuffix("word30 end.\nBye"))
        try await press("h")
        driver.expect("┃ assistant", "joins data.choices.0.delta.role")
    }

    @Test func aDropIsNamedAndTheRowsStay() async throws {
        send(1...3)
        feed.finish(throwing: NetworkError(.connectionLost, "Reset."))
        try await driver.settle()
        driver.expect("w3x", "3 events · broke off", "after event 3 (id 3)", "r retry")
    }

    @Test func aLongStreamHoldsItsEndAndSaysSo() async throws {
        send(1...3000)
        try await wait(for: "3,000 events")
        try await press("/w2\n")
        try await wait(for: "1,111 match")
        try await press("Gk")
        send(3001...50_001)
        feed.finish()
        try await driver.settle()
        driver.expect("50,001 events", "Only the last 49,000 events are held", "w2998x")
        try await driver.press("⎋g")
        driver.expect("w1002x", "row 1,002")
        try await driver.press("2g")
        driver.expect("event 1002")
        try await driver.press("G6")
        driver.expect("w49999xw50000x")
        try await driver.press("g")
        driver.expect("┃ w1002xw1003x")
        try await driver.press("wt␕~/t\n")
        driver.expect("Saved the text (the earlier text is not held)")
    }

    @Test func linesAreRowsUpToOneThatIsNotJSON() async throws {
        let driver = try await Driver.showing("{\"a\":7}\nnope\n", headers: ["Content-Type": "application/x-ndjson"])
        driver.expect("1 row · broke off", "line 2 is not")
        try await driver.press("3")
        driver.expect("nope")
    }

    @Test func tokensThatAreJSONAreJoinedAsTheyWereSent() async throws {
        let tokens = ["The", " array", " is ", "[1, 2]", " or", " { } ", "42", "true", "\"quoted\"", "null", " ok"]
        feed.yield(Data(tokens.map { "data: \($0)\n\n" }.joined().utf8))
        feed.finish()
        try await driver.settle()
        try await driver.press("6")
        driver.expect(tokens.joined())
        #expect(try await saved("t") == tokens.joined())
    }

    @Test func anErrorEventGetsABanner() async throws {
        send(1...2)
        feed.yield(Data("event: error\ndata: Overloaded\n\n".utf8))
        feed.finish()
        try await driver.settle()
        try await driver.press("6")
        driver.expect("The server sent an error as event 3.")
    }

    @Test(arguments: [false, true]) func linesLabelledAsJSONNeedTheFlag(hasFlag: Bool) async throws {
        let body = Data("{\"a\":7}\n{\"a\":8}\n".utf8)
        let transport = MockTransport(status: 200, headers: ["Content-Type": "application/json"], body: body)
        let driver = try await Driver(transport: transport) { $0.readsJSONLines = hasFlag }.open()
        driver.expect(hasFlag ? "2 rows · ended" : "--stream")
    }

    @Test func aTimeoutAfterTheBodyBeganNamesTheFlag() async throws {
        let transport = StallingTransport()
        try await Driver(transport: transport).open().expect("The body had begun", "--stream")
    }

    private struct StallingTransport: Transport {
        func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
            context.downloadProgress?(TransferProgress(completed: 8, total: nil))
            throw NetworkError(.timeout, "Too slow.")
        }
    }
}
