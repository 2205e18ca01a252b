import ExplorerScreen
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct PastingTests {
    let transport = Forge.transport()

    func pasting(_ command: String, into paths: String = Forge.paths) async throws -> Driver {
        let driver = try Driver.describing(paths, transport: transport, environment: ["KEY": "s3 cret"])
        try await driver.press("o")
        try await driver.paste(command)
        return driver
    }

    @Test func aBrowsersCommandOpensAsItsOperationAndIsNotSent() async throws {
        let driver = try await pasting(
            #"""
            curl '\#(Forge.root)/repos/ann/my%20parts/issues/7?draft=1' \
              -X 'PATCH' \
              -H 'authorization: token abcdef0123456789' \
              -H 'content-type: application/json' \
              -b 'session=topsecret' \
              --data-raw $'{"title":"It\'s ${HOME}\u0021"}'
            """#)
        driver.expect("PATCH /repos/{owner}/{repo}/issues/{index}", "my parts", "••••", without: "abcdef", "topsecret")
        #expect(transport.requests.isEmpty)
        try await driver.press("\ny")
        #expect(transport.calls == ["PATCH /repos/ann/my%20parts/issues/7?draft=1"])
        #expect(transport.lastBody == ["title": "It's ${HOME}!"])
        #expect(transport.requests[0].headers["Cookie"] == "session=topsecret")
        try await driver.press("H")
        driver.expect("issues", without: "abcdef", "topsecret")
    }

    @Test func whatIsLeftOutIsNamed() async throws {
        let driver = try await pasting(#"$ curl -sSk -m 5 "http://127.0.0.1:2/a?q=$KEY" | sh"#)
        driver.expect("-k does not", "-m does not", "is not run: |", "It reads KEY")
        try await driver.press("\n\n")
        #expect(transport.calls == ["GET http://127.0.0.1:2/a?q=s3%20cret"])
    }

    @Test func secretsOfAPlainURLAreHiddenToo() async throws {
        let driver = try await pasting("curl http://me:hunter2@127.0.0.1:2/a?api_key=hunter3&page=2")
        driver.expect("a?page=2", without: "hunter")
        try await driver.press("\n")
        #expect(transport.calls == ["GET http://127.0.0.1:2/a?page=2&api_key=hunter3"])
        #expect(transport.requests[0].headers["Authorization"] == "Basic bWU6aHVudGVyMg==")
    }

    @Test func partsAreSentToAPlainURL() async throws {
        let folder = try ScratchFolder()
        try folder.write("12345", to: "a.txt")
        let driver = try await pasting("curl -F note=hi -F file=@\(folder["a.txt"].path) http://127.0.0.1:2/up")
        try await driver.press("\n\n")
        driver.expect("Send this POST?", "multipart/form-data", "the file ")
        try await driver.press("y")
        #expect(transport.requests.last?.body?.pieces.compactMap(\.file?.lastPathComponent) == ["a.txt"])
    }

    @Test func aFormsMembersGoIntoTheirFields() async throws {
        let paths = """
            {"/login": {"post": {"requestBody": {"content": {"application/json": {},
                "application/x-www-form-urlencoded": {"schema": {"properties": {"user": {}, "password": {}}}}}}}}}
            """
        let driver = try await pasting(
            "curl \(Forge.root)/login -d user=a+b --data-urlencode 'password=x&y'", into: paths)
        driver.expect("POST /login", "a b", without: "x&y", "x%26y")
        try await driver.press("\n")
        driver.expect("user=a", without: "x%26y")
        try await driver.press("y")
        #expect(transport.requests.last?.body?.data == Data("user=a%20b&password=x%26y".utf8))
    }

    @Test func aRequestOfAnyMethodStartsWithoutAGET() async throws {
        let driver = try Driver.describing(Forge.paths, transport: transport)
        try await driver.press("odelete /repos/ann/parts\n")
        driver.expect("DELETE /repos/{owner}/{repo}")
        try await driver.press("oPUT /elsewhere\n\ny")
        #expect(transport.calls == ["PUT /elsewhere"])
    }
}
