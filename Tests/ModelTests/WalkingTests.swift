import ExplorerScreen
import Libretto
import LibrettoTesting
import Testing

@Suite struct WalkingTests {
    let transport = Forge.transport()

    func onRepositories() async throws -> Driver {
        let driver = try Driver.describing(Forge.paths, transport: transport)
        try await driver.press("\n\nj")
        return driver
    }

    @Test func rowsLeadOnAndEscKeepsThePlace() async throws {
        let driver = try await onRepositories()
        try await driver.press(">/iss\n>/com\n")
        driver.expect("Me too", "repos › parts › issues › Crash › comments", "Esc back")
        #expect(
            transport.calls.dropFirst() == ["GET /repos/ann/parts/issues", "GET /repos/ann/parts/issues/7/comments"])
        try await driver.press("⎋⎋")
        driver.expect("first", "row 2", "Esc to form")
        #expect(transport.calls.count == 3)
        try await driver.press("r")
        #expect(transport.calls.last == "GET /user/repos")
    }

    @Test func anIDFillsOnlyThePlaceOfItsOwnKind() async throws {
        let driver = try await onRepositories()
        try await driver.press(">/hooks")
        driver.expect("/repos/ann/parts/hooks/{id}", "from its url", "to be filled in", without: "hooks/55")
        try await driver.press("\n3\n")
        #expect(transport.calls.last == "GET /repos/ann/parts/hooks/3")
        try await driver.press("⎋>/iss\n>")
        driver.expect("/repos/ann/parts/issues/7", without: "issues/901", "comments/901")
        try await driver.press("/users")
        driver.expect("/users/dev", "from its user.login")
    }

    @Test func whatIsNotAGETOpensAsAFormAndAsks() async throws {
        let driver = try await onRepositories()
        try await driver.press(">/delete\n\n")
        driver.expect("Send this DELETE?", "\(Forge.root)/repos/ann/parts")
        try await driver.press("⎋⎋")
        driver.expect("first", "row 2")
        #expect(transport.calls == ["GET /user/repos"])
    }

    @Test func valuesCarryOverToOtherFormsButIDsDoNot() async throws {
        let driver = try await onRepositories()
        try await driver.press(">/hooks\n3\n⎋⎋⎋/comments/{id\n")
        driver.expect("Carried over: owner, repo.")
        try await driver.press("31\n")
        #expect(transport.calls.last == "GET /repos/ann/parts/issues/comments/31")
    }

    @Test func credentialsStayOnTheirOrigin() async throws {
        let driver = try Driver.describing(Forge.paths, transport: transport)
        try await driver.press("\n+Authorization: Bearer mine\n\nj>/iss\n>/mirror")
        driver.expect("http://127.0.0.1:2/mirror ", "another server")
        try await driver.press("\n")
        #expect(transport.requests.map { $0.headers["Authorization"] } == ["Bearer mine", "Bearer mine", nil])
    }

    @Test func aRowCannotReadTheEnvironmentOrLeaveItsPath() async throws {
        let transport = Forge.transport(["/things": #"[{"id": "${HOME}/x"}, {"id": ".."}]"#])
        let driver = try Driver.describing(
            #"{"/things": {"get": {}}, "/things/{id}": {"get": {}}}"#, transport: transport)
        try await driver.press("\n\n>\n⎋j>")
        #expect(transport.calls == ["GET /things", "GET /things/%24%7BHOME%7D%2Fx"])
        driver.expect("This leads nowhere")
    }

    @Test func theDescriptionsLinksComeFirst() async throws {
        let paths = """
            {"/me": {"get": {"responses": {"2XX": {"links": {"Boss": {"operationId": "one", "parameters":
                {"path.who": "$response.body#/boss/0", "note": "from {$statusCode}", "gone": "$response.body#/no"}}}}}}},
             "/people/{who}": {"get": {"operationId": "one", "parameters": [{"name": "note", "in": "query"}, {"name": "gone", "in": "query"}]}}}
            """
        let transport = Forge.transport(["/me": #"{"who": "me", "boss": ["ann"]}"#])
        let driver = try Driver.describing(paths, transport: transport)
        try await driver.press("\n\n2>")
        driver.expect("link Boss", "/people/me")
        try await driver.press("\n")
        #expect(transport.calls.last == "GET /people/ann?note=from%20200")
    }

    @Test func onTheDemoAStationLeadsToItsPartsAndAReadingToItsStation() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("\n\njj>")
        driver.expect("/stations/3 ", "/stations/3/visits", "/readings?station_id=3")
        try await driver.press("/read\nj>")
        driver.expect("/stations/3 ", "from its station_id", without: "/stations/233")
        try await driver.press("⎋⎋\n>/vis\n")
        driver.expect("stations › Curlew Wood › visits", "crew", without: "crew.id")
    }

    @Test func inTheTreeTheNearestObjectLeadsOn() async throws {
        let driver = try await onRepositories()
        try await driver.press(">/iss\n2/login\n>")
        driver.expect("From dev", "/users/dev", without: "issues/7", "issues/4")
        try await driver.press("⎋gj>")
        driver.expect("From Crash", "/repos/ann/parts/issues/7/comments")
    }

    @Test func withNoDescriptionAnIDIsAGuessThatSaysSo() async throws {
        let driver = try await Driver.showing(#"[{"id": 5, "links": [{"rel": "owner", "href": "/people/2"}]}]"#)
        try await driver.press(">")
        driver.expect(
            "http://127.0.0.1:1/things/5  a guess from its id", "http://127.0.0.1:1/people/2  its links.owner")
    }

    @Test func anIDFillsNeitherAnotherNameNorAnotherParent() async throws {
        let paths = """
            {"/repos/{repo}/times": {"get": {}}, "/repos/{repo}/times/{user}": {"get": {}},
             "/repos/{repo}/times/{id}/notes": {"get": {}}, "/orgs/{org}/times/{id}": {"delete": {}},
             "/admin/times/{id}": {"get": {}}, "/times/{time_id}": {"delete": {}}}
            """
        let driver = try Driver.describing(paths, transport: Forge.transport(["/repos/parts/times": #"[{"id": 7}]"#]))
        try await driver.open(Forge.root + "/repos/parts/times").press(">")
        driver.expect("/repos/parts/times/7/notes", "DELETE /times/7", without: "parts/times/7 ", "/orgs", "/admin")
    }

    @Test func operationsComeBeforePlainURLs() async throws {
        let row = #"[{"id": 1, "username": "ann", "avatar_url": "http://127.0.0.1:1/a"}]"#
        let transport = Forge.transport(["/assignees": row])
        let paths = #"{"/assignees": {"get": {}}, "/users/{username}": {"get": {}}}"#
        try await Driver.describing(paths, transport: transport).press("\n\n>\n")
        #expect(transport.calls.last == "GET /users/ann")
    }
}
