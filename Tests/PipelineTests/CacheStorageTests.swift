import Foundation
import LibrettoClient
import LibrettoPlumbing
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

@testable import LibrettoPipeline

struct CacheStorageTests {
    let time = FakeTime()
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    func disk(limit: Int = 1 << 20) throws -> CacheInterceptor {
        time.cache(in: try ResponseCache(directory: folder.url, diskLimit: limit))
    }

    var files: [URL] {
        let paths = (try? FileManager.default.subpathsOfDirectory(atPath: folder.url.path)) ?? []
        return paths.filter { $0.split(separator: "/").count == 3 }.map { folder[$0] }
    }

    @Test func entriesOutliveTheCacheAndArePrivate() async throws {
        let transport = script(reply("a\nb", ["Cache-Control": "max-age=60", "Set-Cookie": "id=s3cr3t", "Link": "é"]))
        let route = BasicRequest(path: "diary?k=v4lu3", headers: ["Authorization": "Bearer t0k3n"])
        try await client(transport, disk()).send(route)
        let response = try await client(transport, disk()).response(for: route)
        #expect(response.cacheResult == .hit && response.text == "a\nb" && response.headers["Link"] == "é")
        let file = try #require(files.first)
        let stored = try file.path + String(contentsOf: file, encoding: .utf8)
        #expect(["s3cr3t", "v4lu3", "t0k3n", "diary"].filter(stored.contains) == [])
        let modes = try [file, file.deletingLastPathComponent(), folder["responses-v1"]].map {
            try FileManager.default.attributesOfItem(atPath: $0.path)[.posixPermissions] as? Int
        }
        #expect(modes == [0o600, 0o700, 0o700])
    }

    @Test(
        arguments: [
            (#"{"for":"Basic bWU6cGFzcy93b3Jk"}"#, [:]), (#"["pass\/word"]"#, [:]), ("door+key", [:]),
            ("", ["Link": "</next?d=door%2Bkey>"]), (#"{"access_token":"new"}"#, [:]), ("", ["X-Auth-Token": "new"]),
            ("c00kie", ["Set-Cookie": "session=c00kie; Path=/"]),
        ] as [(String, HTTPHeaders)])
    func aResponseThatHoldsASecretStaysInMemory(body: String, headers: HTTPHeaders) async throws {
        let client = client(
            script(reply(body, HTTPHeaders(Array(headers) + fresh))), try disk(),
            BasicAuthenticator(username: "me", password: "pass/word"), APIKeyAuthenticator(query: "d", key: "door+key"))
        try await client.send(items)
        #expect(try await client.outcome() == "hit \(body)" && files.isEmpty)
    }

    @Test func whatOnlySoundsSecretGoesToDisk() async throws {
        let id = UUID().uuidString
        let headers: HTTPHeaders = ["ETag": "1", "X-Request-ID": id, "X-OAuth-Scopes": "repo", "Surrogate-Key": "a"]
        let transport = script(reply(#"{"key":"A-1","next_page_token":"b"}"#, headers))
        try await client(transport, disk(), HeaderAdapter(["X-Request-ID": id])).send(items)
        #expect(files.count == 1)
    }

    @Test func aDamagedFileIsAMissAndIsReplaced() async throws {
        let client = client(script(reply("[1, 2, 3]", fresh)), try disk())
        try await client.send(items)
        let file = try #require(files.first)
        let whole = try Data(contentsOf: file)
        var random = SeededGenerator(seed: 4)
        for round in 0..<80 {
            var data = whole
            let place = round < 2 ? 0 : Int.random(in: data.indices, using: &random)
            if round % 2 == 0 { data.count = place } else { data[place] ^= UInt8.random(in: 1...255, using: &random) }
            try data.write(to: file)
            #expect(try await client.outcome() == "miss [1, 2, 3]")
        }
        #expect(try await client.outcome() == "hit [1, 2, 3]")
    }

    @Test func aFileUnderAnotherNameIsAMiss() async throws {
        let client = client(script(reply("a", fresh), reply("b", fresh), reply("c")), try disk())
        let routes = ["ann", "bob"].map { BasicRequest(path: "me", headers: ["Authorization": $0]) }
        for route in routes { try await client.send(route) }
        for (data, file) in zip(try files.map { try Data(contentsOf: $0) }, files.reversed()) {
            try data.write(to: file)
        }
        for route in routes { #expect(try await client.outcome(route) == "miss c") }
    }

    @Test func theFirstFormatStillOpens() async throws {
        let fixture = Project.root.appending(path: "Tests/Fixtures/cache-v1/responses-v1")
        try FileManager.default.copyItem(at: fixture, to: folder["responses-v1"])
        let headers: HTTPHeaders = ["Authorization": "Bearer example", "Accept-Language": "fr"]
        time.advance(30)
        let response = try await client(script(500), disk()).response(
            for: BasicRequest(path: "items?page=2", headers: headers))
        #expect(response.cacheResult == .hit && response.text == "[\"café\"]\n")
        #expect(response.headers["ETag"] == "\"v1\"" && response.headers["Age"] == "35")
    }

    @Test(arguments: [false, true])
    func theLeastRecentlyUsedGoFirst(onDisk: Bool) async throws {
        let cache = onDisk ? try disk(limit: 200_000) : time.cache(in: ResponseCache(memoryLimit: 200_000))
        let client = client(script(reply(String(repeating: "x", count: 30_000), fresh)), cache)
        func result(_ page: Int) async throws -> CacheResult? {
            try await client.response(for: BasicRequest(path: "items/\(page)")).cacheResult
        }
        _ = try await result(0)
        for page in 1...12 {
            _ = try await result(page)
            #expect(try await result(0) == .hit)
            #expect(try files.reduce(0) { try $0 + Data(contentsOf: $1).count } <= 200_000)
        }
        #expect(try await [result(12), result(6)] == [.hit, .miss])
    }

    @Test(arguments: [100, 0, -1, Int.min])
    func anEntryPastTheLimitIsNotKept(limit: Int) async throws {
        let cache = try ResponseCache(directory: folder.url, diskLimit: limit, memoryLimit: limit)
        let client = client(script(reply("a", fresh)), time.cache(in: cache))
        for _ in 0..<2 { #expect(try await client.outcome() == "miss a") }
    }

    @Test func writesAndClearingReachAnotherCacheInTheSameFolder() async throws {
        let (reader, other) = (client(script(reply("a", fresh)), try disk()), try disk())
        try folder.write("mine", to: "notes.txt")
        try await reader.send(items)
        try await client(script(204), other).send(BasicRequest(method: .post, path: "items"))
        #expect(try await reader.outcome() == "miss a")
        try await other.cache.removeAll()
        #expect(files.isEmpty && folder.names == ["notes.txt", "responses-v1"])
    }

    @Test func aFolderThatCannotBeUsedIsNamedButFailsNoCall() async throws {
        let client = client(script(reply("a", fresh)), try disk())
        try FileManager.default.removeItem(at: folder["responses-v1"])
        try folder.write("", to: "responses-v1")
        #expect(try await [client.outcome(), client.outcome()] == ["miss a", "hit a"])
        let error = try await failure { try disk() }
        #expect(error.kind == .file && error.reason.contains("not a folder"))
    }

    @Test func theDigestAgreesWithPython() async throws {
        let code = "import hashlib\nfor n in range(200): print(hashlib.sha256(bytes(range(n))).hexdigest())"
        let expected = String(
            decoding: try await run([Project.pythonTools + "/python", "-c", code]).data, as: UTF8.self)
        #expect((0..<200).map { SHA256.hex(of: Array(0..<$0)) + "\n" }.joined() == expected)
    }

    @Test func aWriteThatFailsIsInTheResponsesTrace() async throws {
        let client = client(script(reply("a", ["Cache-Control": "max-age=60"])), try disk())
        try FileManager.default.removeItem(at: folder["responses-v1"])
        try folder.write("in the way", to: "responses-v1")
        let responses = [
            try await client.response(for: BasicRequest(path: "a")),
            try await client.sendWithResponse(BasicRequest(path: "b")).response,
            try await client.send(BasicRequest(path: "c"), as: NetworkResponse.self),
            try await client.sendWithResponse(BasicRequest(path: "d"), as: Data.self).response,
        ]
        for response in responses { #expect(response.trace.events.contains { $0.note.hasPrefix("not on disk") }) }
    }

    @Test func aWriteWhoseRedirectFailsStillInvalidates() async throws {
        let engine = script(
            reply("old", ["Cache-Control": "max-age=60"]), reply(status: 303, ["Location": "/done"]),
            NetworkError.Kind.refused, reply("new"))
        let client = client(HTTPTransport(engine: engine), try disk())
        try await client.send(items)
        #expect(
            try await failure { try await client.send(BasicRequest(method: .post, path: "items")) }.kind == .refused)
        #expect(try await client.response(for: items).text == "new")
    }
}
