import Foundation
import LibrettoClient
import LibrettoTesting
import TestSupport
import Testing

struct StreamingTests {
    private let client: NetworkClient
    private let folder: ScratchFolder
    private let key = UUID().uuidString

    init() async throws { (client, folder) = try await (.live(), ScratchFolder()) }

    @Test func aBodyIsReadAsLinesOrBytes() async throws {
        let request = BasicRequest(method: .post, path: "echo", parameters: Data("one\n\ntwo".utf8))
        let (body, response) = try await client.stream(request)
        let lines: [String] = try await body.lines.reduce(into: []) { $0.append($1) }
        #expect(lines.first == "POST /echo HTTP/1.1" && lines.suffix(3) == ["one", "", "two"])
        #expect(response.status == 200 && response.body.isEmpty)
        let drip = try await client.stream(BasicRequest(path: "drip?bytes=3&interval=0.01")).body
        #expect(try await drip.bytes.reduce(into: []) { $0.append($1) } == [46, 46, 46])
    }

    @Test func aReaderThatPausesHoldsTheTransferBack() async throws {
        let reports = Record<TransferProgress>()
        let body = try await client.onDownloadProgress(reports.add).stream(BasicRequest(path: "endless")).body
        try await Task.sleep(for: .milliseconds(500))
        #expect(reports.values.last?.completed ?? 0 < 8 << 20)
        var count = 0
        for try await chunk in body {
            count += chunk.count
            if count > 16 << 20 { break }
        }
        #expect(count > 16 << 20)
    }

    @Test func aLineThatNeverEndsStopsAtTheSizeLimit() async throws {
        var client = client
        client.limits.maxBodySize = 128 << 10
        let lines = try await client.stream(BasicRequest(path: "endless")).body.lines
        let error = try await failure { try await lines.first { _ in true } }
        #expect(error.kind == .tooLarge && error.reason.contains("128 KB"))
    }

    @Test func aDownloadReplacesTheFileAndIgnoresTheSizeLimit() async throws {
        var client = client
        client.limits.maxBodySize = 1000
        let response = try await client.download(
            BasicRequest(path: "gzip/large?mib=2"), to: folder.write("old", to: "a"))
        #expect(try response.status == 200 && Data(contentsOf: folder["a"]) == Data(count: 2 << 20))
        #expect(folder.names == ["a"])
    }

    @Test(arguments: [
        ("short-body", NetworkError.Kind.connectionLost), ("cut-chunked", .connectionLost),
        ("gzip/truncated", .invalidResponse), ("html-502", .badGateway),
    ])
    func aFailedDownloadLeavesTheOldFileWhole(path: String, kind: NetworkError.Kind) async throws {
        let file = try folder.write("old", to: "a")
        #expect(try await failure { try await client.download(Fetch<Data>(path: path), to: file) }.kind == kind)
        #expect(try String(contentsOf: file, encoding: .utf8) == "old" && folder.names == ["a"])
    }

    @Test func aCancelledDownloadLeavesTheOldFileWhole() async throws {
        let (file, reports) = (try folder.write("old", to: "a"), Record<TransferProgress>())
        let client = client.onDownloadProgress(reports.add)
        let task = Task { try await client.download(BasicRequest(path: "endless?interval=0.05"), to: file) }
        #expect(await eventually { reports.values.contains { $0.completed > 0 } })
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try String(contentsOf: file, encoding: .utf8) == "old" && folder.names == ["a"])
    }

    @Test func aFileThatCannotBeUsedStopsTheCallBeforeItIsSent() async throws {
        let transport = MockTransport(status: 200)
        let (client, missing) = (NetworkClient.mocked(transport), folder["no/such"])
        let errors = [
            try await failure { try await client.download(Fetch<Data>(), to: missing) },
            try await failure { try await client.send(BasicRequest(method: .put, path: "x", parameters: missing)) },
        ]
        #expect(errors.allSatisfy { $0.kind == .file && $0.reason.contains("no/such: No such file") })
        #expect(transport.requests.isEmpty)
    }

    @Test func aMultipartUploadFromDiskReportsProgressInBothDirections() async throws {
        let (sent, received) = (Record<TransferProgress>(), Record<TransferProgress>())
        let parts = [MultipartPart(name: "f", file: try folder.write(Data(count: 3 << 20), to: "big"))]
        let request = BasicRequest(method: .post, path: "echo", parameters: parts)
        let echo = try await client.onUploadProgress(sent.add).onDownloadProgress(received.add).send(request)
        let sizes = [try client.request(for: request).body?.length, Int64(echo.count)]
        for (reports, size) in zip([sent.values, received.values], sizes) {
            #expect(reports.last?.completed == size && reports.last?.fractionCompleted == 1)
            #expect(reports.map(\.completed) == reports.map(\.completed).sorted())
        }
        #expect(echo.count { $0 == 0 } == 3 << 20 && folder.names == ["big"])
    }

    @Test func aStreamIsUploadedOnceAndThenRefused() async throws {
        let body = RequestBody.stream(BodyStream(Data("abc".utf8)))
        let request = BasicRequest(method: .post, path: "seen", parameters: body)
        #expect(try await client.send(request, as: Int.self, at: "bytes") == 3)
        #expect(try await failure { try await client.send(request) }.reason.contains("sent already"))
    }

    @Test func cancellingACallEndsItsTransfer() async throws {
        let task = Task { try await client.send(BasicRequest(path: "stall?key=\(key)")) }
        #expect(try await serverSees("GET /stall", key: key))
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(try await serverSees("client left", key: key))
    }
}
