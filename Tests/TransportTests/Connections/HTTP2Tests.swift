import Foundation
import LibrettoCore
import LibrettoCurl
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct HTTP2Tests {
    let nginx: Nginx
    let transport: HTTPTransport

    init() async throws {
        nginx = try await Nginx.shared
        transport = HTTPTransport(options: ConnectionOptions(caFile: nginx.certificates["ca.pem"]))
    }

    @Test func callsStartedTogetherShareOneConnection() async throws {
        var answers: Set<String> = []
        for call in (1...60).map({ _ in Task { try await transport.get(nginx[.http2, "/about"]) } }) {
            answers.insert(try await call.value.bodyText)
        }
        #expect(answers.count == 1)
        #expect(answers.first?.hasPrefix("HTTP/2.0") == true)
    }

    @Test(arguments: [Nginx.Listener.http2, .http1]) func largeBodiesCrossInBothDirectionsAtOnce(
        listener: Nginx.Listener
    ) async throws {
        try await withThrowingDiscardingTaskGroup { group in
            for index in 0..<8 {
                group.addTask { () async throws in
                    let (data, url) = (noise(700_000, seed: UInt64(index)), nginx[listener, "/" + newKey()])
                    let body: RequestBody = index < 4 ? .data(data) : .stream(.of([data.prefix(9), data.dropFirst(9)]))
                    #expect(try await transport.send(NetworkRequest(method: .put, url: url, body: body)).status == 201)
                    #expect(try await same(transport.get(url).body, data))
                    #expect(try await same(transport.stream(url).collect(), data))
                }
            }
        }
    }

    @Test func aStreamThatIsNotReadHoldsNoOtherCallBack() async throws {
        let (name, data) = (newKey(), noise(1 << 20))
        try nginx.folder.write((1...48).reduce(into: Data()) { whole, _ in whole += data }, to: name)
        let reports = Recorded<TransferProgress>()
        var context = RequestContext(isStreaming: true)
        context.downloadProgress = reports.add
        let stream = try await transport.send(NetworkRequest(url: nginx[.http2, "/" + name]), context: context).stream
        #expect(await eventually { reports.values.last?.completed ?? 0 > 256 << 10 })
        for _ in 1...20 { #expect(try await transport.get(nginx[.http2, "/about"]).status == 200) }
        #expect(reports.values.allSatisfy { $0.completed < 4 << 20 })
        let whole = try #require(try await stream?.collect())
        #expect(whole.count == 48 << 20)
        #expect((0..<48).allSatisfy { whole[($0 << 20)..<(($0 + 1) << 20)] == data })
    }

    @Test func endingOneCallLeavesTheOthersOnItsConnection() async throws {
        let name = newKey()
        try nginx.folder.write(noise(100_000), to: name)
        let before = try await transport.get(nginx[.http2, "/about"]).bodyText
        let ended = Recorded<NetworkError>()
        let slow = Task {
            let limits = CallLimits(timeout: .seconds(3))
            ended.add(try await failure { try await transport.get(nginx[.http2, "/slow/" + name], limits: limits) })
        }
        // These show that the connection is not silent.
        _ = try await eventually {
            try await transport.get(nginx[.http2, "/about"]).bodyText != before || !ended.values.isEmpty
        }
        try await slow.value
        #expect(ended.values.map(\.kind) == [.timeout])
        let large = try await failure {
            try await transport.get(nginx[.http2, "/" + name], limits: CallLimits(maxBodySize: 9))
        }
        #expect(large.kind == .tooLarge)
        #expect(try await transport.get(nginx[.http2, "/about"]).bodyText == before)
    }

    @Test func aResetStreamIsALostConnection() async throws {
        let request = NetworkRequest(method: .post, url: nginx[.http2, "/drop"], body: .text("a"))
        #expect(try await failure { try await transport.send(request) }.kind == .connectionLost)
    }

    @Test(arguments: [HTTPMethod.get, .post]) func callsSurviveAServerThatRetiresItsConnections(method: HTTPMethod)
        async throws
    {
        let key = newKey()
        let queries = (1...200).map { "\(key)-\($0)" }
        let calls = queries.map { query in
            Task { try await transport.send(NetworkRequest(method: method, url: nginx[.brief, "/logged?" + query])) }
        }
        var answered: [String] = []
        for (call, query) in zip(calls, queries) {
            do {
                #expect(try await call.value.bodyText == query)
                answered.append(query)
            } catch let error as NetworkError where method == .post && !CurlLibrary.reportsRetiredConnections {
                #expect(error.kind == .connectionLost)
            }
        }
        guard method == .post else { return }
        func logged() throws -> [String] {
            try String(contentsOf: nginx.folder["logged.log"], encoding: .utf8).split(separator: "\n").filter {
                $0.hasPrefix(key)
            }.map(String.init)
        }
        _ = try await eventually { try logged().count >= answered.count }
        let processed = try logged()
        #expect(Set(processed).count == processed.count && Set(processed).isSuperset(of: answered))
    }
}
