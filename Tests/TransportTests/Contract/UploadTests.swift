import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct UploadTests {
    enum Source: CaseIterable { case memory, file, stream, sizedStream, mixture }

    @Test(arguments: Wire.allCases, Source.allCases) func everyKindOfBodyArrivesWhole(wire: Wire, source: Source)
        async throws
    {
        let (nginx, folder, transport) = (try await Nginx.shared, try ScratchFolder(), wire.transport())
        for size in [0, 1, 16 << 10, (16 << 10) + 1, 1_500_000] {
            let (data, name, reports) = (noise(size), newKey(), Recorded<TransferProgress>())
            let (start, end) = (data.prefix(size / 3), data.dropFirst(size / 3))
            let body: RequestBody =
                switch source {
                case .memory: .data(data)
                case .file: try .file(folder.write(data, to: name))
                case .stream: .stream(.of([start, Data(), end]))
                case .sizedStream: .stream(.of([start, Data(), end]), length: Int64(size))
                case .mixture:
                    RequestBody(segments: [
                        .data(start), .file(try folder.write(end, to: name), size: Int64(end.count)),
                    ])
                }
            var context = RequestContext()
            context.uploadProgress = reports.add
            let request = NetworkRequest(method: .put, url: nginx[.plain, "/\(name)"], body: body)
            #expect(try await transport.send(request, context: context).status == 201)
            #expect(try same(Data(contentsOf: nginx.folder[name]), data))
            let counts = reports.values.map(\.completed)
            #expect(counts == counts.sorted())
            if size > 0 { #expect(reports.values.last == TransferProgress(completed: Int64(size), total: Int64(size))) }
        }
    }

    @Test(arguments: Wire.allCases, [0, 9, 11] as [Int64])
    func aStreamOfAnotherLengthThanDeclaredIsNeverApplied(wire: Wire, length: Int64) async throws {
        let (server, key) = (try await FaultServer.shared, newKey())
        let body = RequestBody.stream(.of([noise(9), noise(1)]), length: length)
        let request = NetworkRequest(method: .post, url: server["/count?key=\(key)"], body: body)
        #expect(try await failure { try await wire.transport().send(request) }.kind == .encoding)
        #expect(try await server.counts(key: key).isEmpty)
    }

    @Test(arguments: Wire.allCases) func aSourceThatFailsIsTheCause(wire: Wire) async throws {
        struct Broken: Error {}
        let (server, key) = (try await FaultServer.shared, newKey())
        let request = NetworkRequest(
            method: .post, url: server["/count?key=\(key)"], body: .stream(BodyStream { throw Broken() }))
        #expect(try await failure { try await wire.transport().send(request) }.cause is Broken)
        #expect(try await server.counts(key: key).isEmpty)
    }

    @Test(
        arguments: Wire.allCases, [("before", "longer than before"), ("before", ""), ("", "filled"), ("before", nil)])
    func aFileThatChangedIsAnError(wire: Wire, row: (String, String?)) async throws {
        let folder = try ScratchFolder()
        let body = try RequestBody.file(folder.write(row.0, to: "body"))
        if let text = row.1 {
            try folder.write(text, to: "body")
        } else {
            try FileManager.default.removeItem(at: folder["body"])
        }
        let request = NetworkRequest(method: .post, url: try await FaultServer.shared["/seen"], body: body)
        #expect(try await failure { try await wire.transport().send(request) }.kind == .file)
    }

    @Test(arguments: Wire.allCases) func aSourceThatStallsMeetsTheDeadlineAndIsCancelled(wire: Wire) async throws {
        // On a busy machine the deadline can pass before the source is asked, and then it is left untouched.
        for seconds in [1, 4, 16, 64] {
            let (reads, cancellations) = (Recorded<Bool>(), Recorded<Bool>())
            let stream = BodyStream {
                reads.add(true)
                try await Task.sleep(for: .seconds(1000))
                return nil
            } cancel: {
                cancellations.add(true)
            }
            let url = try await FaultServer.shared["/seen"]
            let request = NetworkRequest(method: .post, url: url, body: .stream(stream))
            let error = try await failure {
                try await wire.transport().send(request, limits: CallLimits(timeout: .seconds(seconds)))
            }
            #expect(error.kind == .timeout)
            guard !reads.values.isEmpty else { continue }
            #expect(await eventually { !cancellations.values.isEmpty })
            return withExtendedLifetime(request) {}
        }
        Issue.record("The source was never asked.")
    }

    @Test func anAnswerThatComesDuringTheUploadIsTheResponse() async throws {
        let block = noise(1 << 16)
        let request = NetworkRequest(
            method: .post, url: try await WireServer.shared["/early"], body: .stream(BodyStream { block }))
        let response = try await HTTPTransport().send(request)
        #expect(response.status == 413)
        #expect(response.bodyText == "too large")
    }

    @Test func urlSessionRefusesABodyWithGet() async throws {
        let request = NetworkRequest(url: try await FaultServer.shared["/seen"], body: .text("a"))
        #expect(try await failure { try await Wire.urlSession.transport().send(request) }.kind == .encoding)
    }
}
