import ExplorerStorage
import Foundation
import TestSupport
import Testing

/// The fixtures are files as release 1 wrote them. They must open in every later release.
@Suite struct FormatTests {
    let storage = Storage(
        environment: ["XDG_CONFIG_HOME": "profiles", "XDG_DATA_HOME": "requests", "XDG_STATE_HOME": "history"]
            .mapValues { Project.root.path + "/Tests/Fixtures/\($0)-v1" })

    @Test func profilesOfVersion1Open() throws {
        #expect(try storage.profiles().map(\.name) == ["local", "staging"])
        let profile = try storage.profile(named: "staging").resolved(in: ["SIGNATURE": "s", "STAGING_TOKEN": "t"])
        #expect(profile.baseURL?.absoluteString == "https://staging.example.com/v2")
        #expect(profile.headers == ["X-Signature": "v1 s", "X-Team": "mobile"])
        #expect(profile.secretNames == ["X-Signature"])
        #expect(profile.credentials == ["bearerAuth": "t"])
    }

    @Test func historyOfVersion1Opens() throws {
        let history = try storage.history()
        #expect(history.map(\.outcome) == ["200", "refused"])
        #expect(history.map(\.isRedacted) == [false, true])
        #expect(history.first?.date == Date(timeIntervalSince1970: 1_767_323_045))
        #expect(history.first?.values == ["path:id": "7"])
    }

    @Test func savedRequestsOfVersion1Open() throws {
        let request = try #require(storage.savedRequests().first)
        #expect((request.name, request.api, request.target) == ("New coastal station", "Weather", "/stations"))
        #expect(request.values == ["auth:bearerAuth": "${TOKEN}", "header:X-Team": "mobile"])
        #expect(request.body == #"{"name": "North Pier", "terrain": "coast"}"#)
    }
}
