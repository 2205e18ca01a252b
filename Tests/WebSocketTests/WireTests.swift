import Foundation
import Libretto
import TestSupport
import Testing

/// Against Python's `websockets`, plain and through nginx.
struct WireTests {
    struct Row: Codable, Equatable { let id: Int }

    let server: SocketServer
    let key = UUID().uuidString
    var client = NetworkClient(transport: HTTPTransport(options: Self.options()))

    init() async throws { server = try await SocketServer.shared }

    static func options(caFile: URL? = nil) -> ConnectionOptions {
        var options = ConnectionOptions(caFile: caFile)
        options.proxy = .direct
        return options
    }

    /// The texts that came, and what was thrown after them.
    func read(_ url: URL, with client: NetworkClient? = nil) async -> (texts: [String], error: NetworkError?) {
        var texts: [String] = []
        do {
            try await (client ?? self.client).withWebSocket(BasicRequest(url: url)) { socket in
                for try await message in socket.messages { texts.append(message.text) }
            }
        } catch {
            return (texts, error as? NetworkError ?? NetworkError(.other, cause: error))
        }
        return (texts, nil)
    }

    @Test(arguments: [nil, Nginx.Listener.http1, .http2])
    func messagesOfEveryKindAndSizeComeBack(listener: Nginx.Listener?) async throws {
        let nginx = try await Nginx.shared
        let url =
            listener.map { nginx[$0, "/socket/echo?port=\(server.port)&key=\(key)"] } ?? server["/echo?key=\(key)"]
        let client = NetworkClient(
            transport: HTTPTransport(options: Self.options(caFile: nginx.certificates["ca.pem"])))
        let sent = [0, 125, 126, 65_535, 65_536, 3_000_001].map {
            WebSocketMessage(Data((0..<$0).map(UInt8.init(truncatingIfNeeded:))))
        }
        try await client.withWebSocket(BasicRequest(url: url), subprotocols: ["other", "chat.v2"]) { socket in
            #expect(socket.subprotocol == "chat.v2" && socket.response.status == 101)
            var messages = socket.messages.makeAsyncIterator()
            for message in sent + [WebSocketMessage("Zoë 🎭")] {
                try await socket.send(message)
                let isSame = try await messages.next() == message
                #expect(isSame)
            }
            try await socket.send(Row(id: 7))
            for try await row in socket.messages(as: Row.self).prefix(1) { #expect(row == Row(id: 7)) }
        }
        #expect(try await server.notes(#""closed": [1000, ""]"#, of: key))
    }

    @Test func theHandshakeGoesThroughTheInterceptorsRedirectsAndCookies() async throws {
        let refresher = TokenRefreshInterceptor(token: "old") { "new" }
        let client = NetworkClient(
            baseURL: server[""], transport: HTTPTransport(options: Self.options(), cookies: CookieJar()),
            interceptors: [HeaderAdapter(["X-Mine": "1"]), refresher, RetryInterceptor()])
        let route = BasicRequest(path: "moved", parameters: ["to": server["/headers?token=new"].absoluteString])
        let headers = try await client.withWebSocket(route) { try await $0.messages(as: JSON.self).first { _ in true } }
        #expect(
            headers?["authorization"] == "Bearer new" && headers?["x-mine"] == "1" && headers?["cookie"] == "visit=1")
    }

    @Test func theOptionsOfAConnectionApply() async throws {
        let nginx = try await Nginx.shared
        #expect(await read(nginx[.http1, "/socket/fragments?port=\(server.port)"]).error?.kind == .tls)
        var options = Self.options(caFile: nginx.certificates["ca.pem"])
        options.proxy = .url(try #require(URL(string: "http://127.0.0.1:\(server.rawPort)")))
        let client = NetworkClient(transport: HTTPTransport(options: options))
        for url in [server["/fragments"], nginx[.http2, "/socket/fragments?port=\(server.port)"]] {
            #expect(await read(url, with: client).texts == ["one message"])
            #expect(try await server.log("127.0.0.1:\(url.port ?? 0)").contains("tunnelled"))
        }
    }

    @Test(arguments: [
        "Content-Length: 19\r\n\r\n{\"message\":\"Nope.\"}",
        "Transfer-Encoding: chunked\r\n\r\n5\r\n{\"mes\r\ne;a=b\r\nsage\":\"Nope.\"}\r\n0\r\n\r\n",
        "\r\n{\"message\":\"Nope.\"}",
    ])
    func aRefusalIsTheUsualErrorWithItsBody(rest: String) async {
        let head = "HTTP/1.1 403 No\r\nContent-Type: application/json\r\n" + rest
        let error = await read(server.raw(head: head, stays: !rest.hasPrefix("\r\n"))).error
        #expect(error?.kind == .forbidden && error?.serverMessage == "Nope.")
    }

    @Test(arguments: [
        ("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", "opened no WebSocket"), ("HTTP/1.1 101", "before the headers"),
        ("HTTP/1.1 101 OK\r\nUpgrade: h2c\r\nConnection: Upgrade\r\n\r\n", "does not switch"),
        ("SSH-2.0\r\n", "status line"),
        (
            "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: a\r\n\r\n",
            "wrong Sec-"
        ),
        (
            "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: KEY\r\nSec-WebSocket-Protocol: a\r\n\r\n",
            "not offered"
        ),
    ])
    func anAnswerThatOpensNoSocketIsNamed(head: String, words: String) async {
        let reason = await read(server.raw(head: head)).error?.reason
        #expect(reason?.contains(words) == true, "\(reason ?? "")")
    }

    @Test(arguments: [
        ("", NetworkError.Kind.connectionLost, "without a close"),
        ("8105", .connectionLost, "in the middle of a message"),
        ("8300", .invalidResponse, "unknown kind"), ("8101ff", .invalidResponse, "not UTF-8"),
        ("827f0000010000000000", .tooLarge, "limit of 256 MB"),
    ])
    func aFaultComesAfterTheMessagesBeforeIt(hex: String, kind: NetworkError.Kind, words: String) async {
        let (texts, error) = await read(server.raw(hex: "810161810162" + hex))
        #expect(texts == ["a", "b"] && error?.kind == kind)
        #expect(error?.reason.contains("after message 2") == true && error?.reason.contains(words) == true)
    }

    @Test func aCloseEndsTheMessagesOrThrowsWithItsReason() async throws {
        let (texts, error) = await read(server["/count?n=2&code=4003&reason=Banned."])
        #expect(texts.count == 2 && error?.kind == .rejected && error?.serverMessage == "Banned.")
        try await client.withWebSocket(BasicRequest(url: server["/count?n=3&code=1001&reason=bye"])) { socket in
            let sum = try await socket.messages(as: Row.self).reduce(0) { $0 + $1.id }
            #expect(sum == 6)
            #expect(socket.closure?.code == 1001 && socket.closure?.reason == "bye")
            await #expect(throws: NetworkError.self) { try await socket.send("late") }
        }
        try await client.withWebSocket(BasicRequest(url: server["/sink?key=\(key)"])) { socket in
            await #expect(throws: NetworkError.self) { try await socket.close(code: 1005) }
            try await socket.close(code: 4000, reason: "done")
        }
        #expect(try await server.notes(#"[4000, "done"]"#, of: key))
    }

    @Test mutating func silenceIsAnErrorUnlessPingsAreAnswered() async throws {
        client.limits.idleTimeout = .seconds(2)
        async let silent = read(server.raw(hex: "810161", stays: true))
        try await client.withWebSocket(BasicRequest(url: server["/echo"])) { socket in
            try await Task.sleep(for: .seconds(5))
            try await socket.send("still")
            let echo = try await socket.messages.first { _ in true }
            #expect(echo?.text == "still")
        }
        let (texts, error) = await silent
        #expect(texts == ["a"] && error?.kind == .timeout)
    }

    @Test func aPingIsAnsweredThoughNobodyReads() async throws {
        let isAnswered = try await client.withWebSocket(BasicRequest(url: server["/ping?key=\(key)"])) { _ in
            try await server.notes("ponged", of: key)
        }
        #expect(isAnswered)
    }

    @Test func aSlowReaderHoldsTheServerBackAndLosesNothing() async throws {
        try await client.withWebSocket(BasicRequest(url: server["/count?n=1000&size=100000&key=\(key)"])) { socket in
            try await Task.sleep(for: .seconds(2))
            let sent = try JSON(parsing: await server.log(key))["sent"].int ?? 0
            let ids: [Int] = try await socket.messages(as: Row.self).reduce(into: []) { $0.append($1.id) }
            #expect(sent < 500 && ids == Array(1...1000))
        }
    }

    @Test func whatSeveralTasksSendArrivesWholeBeforeTheClosureEnds() async throws {
        try await client.withWebSocket(BasicRequest(url: server["/sink?key=\(key)"])) { socket in
            try await withThrowingTaskGroup(of: Void.self) { group in
                for _ in 0..<8 {
                    group.addTask { for _ in 0..<200 { try await socket.send(String(repeating: "é", count: 2000)) } }
                }
                try await group.waitForAll()
            }
        }
        #expect(try await server.notes(#"{"received": 1600, "closed": [1000"#, of: key))
    }

    @Test mutating func aServerThatTakesNothingFailsTheSender() async {
        client.limits.idleTimeout = .seconds(1)
        do {
            try await client.withWebSocket(BasicRequest(url: server.raw(stays: true))) {
                try await $0.send(Data(count: 20 << 20))
            }
            Issue.record("The message counts as sent.")
        } catch {
            #expect((error as? NetworkError)?.kind == .timeout)
        }
    }

    @Test func cancellingClosesTheSocket() async throws {
        let task = Task { [client] in
            try await client.withWebSocket(BasicRequest(url: server["/echo?key=\(key)"])) { socket in
                try await socket.send("a")
                for try await _ in socket.messages {}
            }
        }
        #expect(try await server.notes("received", of: key))
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try await server.notes(#""closed": [1001"#, of: key))
    }

    @Test mutating func aDeadlineCoversTheHandshakeAndTheMessages() async {
        client.limits.timeout = .seconds(1)
        #expect(await read(server.raw(head: "HTTP", stays: true)).error?.kind == .timeout)
        #expect(await read(server["/sink"]).error?.kind == .timeout)
    }

    @Test func moreSocketsThanConnectionsToAHostStayOpen() async throws {
        func open(_ count: Int) async throws -> Int {
            guard count > 0 else { return 0 }
            return try await client.withWebSocket(BasicRequest(url: server["/echo"])) { socket in
                let others = try await open(count - 1)
                try await socket.send("a")
                return try await others + (socket.messages.first { _ in true }?.data.count ?? 0)
            }
        }
        #expect(try await open(80) == 80)
    }
}
