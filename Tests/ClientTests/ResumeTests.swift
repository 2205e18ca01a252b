import Foundation
import LibrettoClient
import LibrettoTesting
import TestSupport
import Testing

@Suite struct ResumeTests {
    let folder: ScratchFolder
    let requests = Record<NetworkRequest>()
    let route = BasicRequest(path: "file")
    let kept = ["file.libretto-part", "file.libretto-part.json"]

    init() throws { folder = try ScratchFolder() }

    func client(_ replies: NetworkResponse...) -> NetworkClient {
        let turns = Record<Void>()
        let transport = MockTransport { request in
            requests.add(request)
            turns.add(())
            return replies[min(turns.values.count, replies.count) - 1]
        }
        return NetworkClient(baseURL: URL(string: "https://api.test"), transport: transport)
    }

    func reply(_ status: Int, _ body: String, _ headers: HTTPHeaders = [:]) -> NetworkResponse {
        NetworkResponse(status: status, headers: headers, body: Data(body.utf8))
    }

    /// Leaves what a download of ten bytes does when it breaks off after four.
    func breakOff(_ headers: HTTPHeaders = ["ETag": "\"one\"", "Content-Length": "10"]) async throws {
        let reads = Record<Void>()
        var response = reply(200, "", headers)
        response.stream = BodyStream {
            reads.add(())
            guard reads.values.count == 1 else { throw NetworkError(.connectionLost) }
            return Data("0123".utf8)
        }
        #expect(try await failure { try await download(client(response)) }.kind == .connectionLost)
    }

    @discardableResult func download(_ client: NetworkClient) async throws -> NetworkResponse {
        try await client.download(route, to: folder["file"], resuming: true)
    }

    func text(_ name: String = "file") throws -> String { try String(contentsOf: folder[name], encoding: .utf8) }

    var rest: NetworkResponse { reply(206, "456789", ["ETag": "\"one\"", "Content-Range": "bytes 4-9/10"]) }

    @Test func onlyTheRestIsAskedForAndTheOldFileStaysUntilThen() async throws {
        try folder.write("old", to: "file")
        chmod(folder["file"].path, 0o640)
        try await breakOff()
        #expect(try text() == "old" && folder.names == ["file"] + kept)
        let progress = Record<TransferProgress>()
        let response = try await download(client(rest).onDownloadProgress(progress.add))
        #expect(try text() == "0123456789" && folder.names == ["file"])
        #expect(
            try FileManager.default.attributesOfItem(atPath: folder["file"].path)[.posixPermissions] as? Int == 0o640)
        #expect(requests.values.last?.headers["Range"] == "bytes=4-")
        #expect(requests.values.last?.headers["If-Range"] == "\"one\"")
        #expect(progress.values == [TransferProgress(completed: 10, total: 10)])
        #expect(response.trace.events.last?.note == "Resumed after 4 B.")
    }

    @Test func version1Opens() async throws {
        for name in kept {
            try folder.write(
                Data(contentsOf: Project.root.appending(path: "Tests/Fixtures/download-v1/" + name)), to: name)
        }
        try await download(client(rest))
        #expect(try text() == "0123456789")
    }

    @Test(
        arguments: [
            (200, [:]), (416, [:]), (206, ["ETag": "\"two\"", "Content-Range": "bytes 4-9/10"]),
            (206, ["Content-Range": "bytes 4-9/10"]), (206, ["ETag": "\"one\"", "Content-Range": "bytes 3-8/10"]),
            (206, ["ETag": "\"one\"", "Content-Range": "bytes 4-9/11"]), (206, ["ETag": "\"one\""]),
            (206, ["ETag": "\"one\"", "Content-Range": "bytes 4-9/10", "Content-Encoding": "gzip"]),
        ] as [(Int, HTTPHeaders)])
    func twoVersionsAreNeverJoined(status: Int, headers: HTTPHeaders) async throws {
        try await breakOff()
        try await download(client(reply(status, "newest", headers), reply(200, "newest")))
        #expect(try text() == "newest" && folder.names == ["file"])
    }

    @Test func anotherAddressWithTheSameTagStartsAgain() async throws {
        try await breakOff()
        try await client(reply(200, "other")).download(BasicRequest(path: "other"), to: folder["file"], resuming: true)
        #expect(try text() == "other" && requests.values.last?.headers["Range"] == nil)
    }

    @Test(
        arguments: [
            [:], ["ETag": "W/\"one\""], ["ETag": "\"one\"", "Content-Encoding": "gzip"],
            ["Last-Modified": "Sun, 06 Nov 1994 08:49:37 GMT", "Date": "Sun, 06 Nov 1994 08:49:37 GMT"],
            [
                "ETag": "\"one\"", "Last-Modified": "Sun, 06 Nov 1994 08:49:37 GMT",
                "Date": "Sun, 06 Nov 1994 08:49:37 GMT",
            ],
        ] as [HTTPHeaders])
    func whatCannotBeResumedIsNotKept(headers: HTTPHeaders) async throws {
        try await breakOff(headers)
        #expect(folder.names == [])
    }

    @Test func anOldDateServesAndShortRangesAreFollowedUp() async throws {
        let date = "Sun, 06 Nov 1994 08:49:37 GMT"
        try await breakOff(["Last-Modified": date, "Date": "Mon, 07 Nov 1994 08:49:37 GMT"])
        try await download(
            client(
                reply(206, "45", ["Last-Modified": date, "Content-Range": "bytes 4-5/8"]),
                reply(206, "67", ["Last-Modified": date, "Content-Range": "bytes 6-7/8"])))
        #expect(try text() == "01234567" && requests.values.last?.headers["If-Range"] == date)
    }

    @Test func aPartThatIsLabelled200IsAppended() async throws {
        try await breakOff()
        try await download(client(reply(200, "456789", rest.headers)))
        #expect(try text() == "0123456789")
    }

    @Test(arguments: [("Sun, 06 Nov 1994 08:49:37 GMT", "01234567"), ("Mon, 07 Nov 1994 08:49:37 GMT", "newest")])
    func aPartWithoutItsDateIsCheckedByAHEAD(modified: String, expected: String) async throws {
        try await breakOff(["Last-Modified": "Sun, 06 Nov 1994 08:49:37 GMT", "Date": "Mon, 07 Nov 1994 08:49:37 GMT"])
        let part = reply(206, "4567", ["Content-Range": "bytes 4-7/8"])
        try await download(client(part, reply(200, "", ["Last-Modified": modified]), reply(200, "newest")))
        #expect(try text() == expected && requests.values[2].method == .head)
    }

    @Test func aFailingStatusKeepsThePart() async throws {
        try await breakOff()
        #expect(try await failure { try await download(client(reply(503, "later"))) }.statusCode == 503)
        #expect(try text(kept[0]) == "0123" && folder.names == kept)
    }

    @Test(arguments: [(202, [:]), (204, [:]), (200, ["Content-Range": "bytes 4-9/10"])] as [(Int, HTTPHeaders)])
    func aSuccessThatIsNotTheFileKeepsThePart(status: Int, headers: HTTPHeaders) async throws {
        try await breakOff()
        #expect(try await failure { try await download(client(reply(status, "no", headers))) }.kind == .invalidResponse)
        #expect(try text(kept[0]) == "0123" && folder.names == kept)
    }

    @Test func theSameVersionIsHeldToItsKnownLength() async throws {
        try await breakOff()
        let error = try await failure { try await download(client(reply(200, "01", ["ETag": "\"one\""]))) }
        #expect(error.reason.contains("2 of 10 bytes") && folder.names == kept)
    }

    @Test func anotherHeaderOrAnotherTargetOfARedirectStartsAgain() async throws {
        try await breakOff()
        var redirected = rest
        redirected.request = NetworkRequest(url: URL(string: "https://api.test/file?id=3")!)
        try await download(client(redirected, reply(200, "third")))
        #expect(try text() == "third")

        try await breakOff()
        let tenant = BasicRequest(path: "file", headers: ["X-Tenant": "b"])
        try await client(reply(200, "other")).download(tenant, to: folder["file"], resuming: true)
        #expect(requests.values.last?.headers["Range"] == nil)

        try await breakOff()
        redirected.request?.url = URL(string: "https://api.test/file?X-Amz-Date=2&Signature=b&Expires=3")!
        try await download(client(redirected))
        #expect(try text() == "0123456789")
    }

    @Test func aPartThatNobodyAskedForIsNotSaved() async throws {
        #expect(
            try await failure { try await client(rest).download(route, to: folder["file"]) }.kind == .invalidResponse)
        #expect(folder.names == [])
        try await client(reply(206, "[1]", ["Content-Range": "0-0/9"])).download(route, to: folder["file"])
        #expect(try text() == "[1]")
    }

    @Test func aLaterFormatIsLeftAloneAndADamagedOneStartsAgain() async throws {
        try await breakOff()
        try folder.write(#"{"version":2}"#, to: kept[1])
        #expect(try await failure { try await download(client(rest)) }.reason.contains("later version"))
        #expect(try text(kept[0]) == "0123")
        try folder.write("{", to: kept[1])
        try await download(client(reply(200, "whole")))
        #expect(try text() == "whole")
    }

    @Test func aSecondDownloadIntoTheSameFileIsRefused() async throws {
        let second = client(reply(200, "second"))
        let first = MockTransport { _ in
            let error = try await failure { try await download(second) }
            #expect(error.reason.contains("another download"))
            return reply(200, "first")
        }
        try await download(NetworkClient(baseURL: URL(string: "https://api.test"), transport: first))
        #expect(try text() == "first")
    }

    @Test func aRoutesOwnRangeNeverReplacesAFile() async throws {
        let ranged = BasicRequest(path: "file", headers: ["Range": "bytes=4-"])
        try folder.write("0123", to: "file")
        for isResuming in [false, true] {
            _ = try await failure { try await client(rest).download(ranged, to: folder["file"], resuming: isResuming) }
        }
        try await client(rest).download(ranged, to: folder["tail"])
        #expect(try [text(), text("tail")] == ["0123", "456789"])
    }
}
