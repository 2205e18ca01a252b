import ExplorerStorage
import Foundation
import TestSupport
import Testing

/// The fixtures are files as each version was written. They must open in every later release.
@Suite struct FormatTests {
    func fixtures(version: Int) -> Storage {
        Storage(
            environment: ["XDG_CONFIG_HOME": "profiles", "XDG_DATA_HOME": "requests", "XDG_STATE_HOME": "history"]
                .mapValues { Project.root.path + "/Tests/Fixtures/\($0)-v\(version)" })
    }

    @Test func profilesOfVersion1Open() throws {
        let storage = fixtures(version: 1)
        #expect(try storage.profiles().map(\.name) == ["local", "staging"])
        let profile = try storage.profile(named: "staging").resolved(in: ["SIGNATURE": "s", "STAGING_TOKEN": "t"])
        #expect(profile.baseURL?.absoluteString == "https://staging.example.com/v2")
        #expect(profile.headers == ["X-Signature": "v1 s", "X-Team": "mobile"])
        #expect(profile.stored.secrets == ["bearerAuth": "STAGING_TOKEN"])
    }

    @Test func historyOfVersion1Opens() throws {
        let history = try fixtures(version: 1).history.entries().entries.map(\.request)
        #expect(history.map(\.outcome) == ["200", "refused"])
        #expect(history.last?.target == "http://127.0.0.1:8001/items?token=REDACTED")
        #expect(history.first?.date == Date(timeIntervalSince1970: 1_767_323_045))
        #expect(history.first?.values == ["path:id": "7"])
    }

    @Test func savedRequestsOfVersion1Open() throws {
        let request = try #require(fixtures(version: 1).savedRequests().first)
        #expect((request.name, request.api, request.target) == ("New coastal station", "Weather", "/stations"))
        #expect(request.values == ["auth:bearerAuth": "${TOKEN}", "header:X-Team": "mobile"])
        #expect(request.body == #"{"name": "North Pier", "terrain": "coast"}"#)
    }

    @Test func profilesOfVersion3Open() throws {
        let profiles = try fixtures(version: 3).profiles()
        #expect(profiles.map(\.name) == ["production", "staging"] && profiles.map(\.isProtected) == [true, false])
        #expect(profiles.first?.base == "http://127.0.0.1:8001/v2")
    }

    @Test func filesOfVersion2Open() throws {
        let storage = fixtures(version: 2)
        let profile = try storage.profile(named: "local").resolved(in: ["SIGNATURE": "s", "LOCAL_TOKEN": "t"])
        #expect(profile.stored.source == "http://127.0.0.1:8001/openapi.json")
        #expect(profile.headers == ["X-Pattern": "${NAME} s"])
        let saved = try #require(storage.savedRequests().first)
        #expect(
            [saved.operation, saved.server, saved.base] == [
                "DELETE /cache #2", "http://127.0.0.1:8002", "http://127.0.0.1:8003",
            ])
        #expect(saved.body == #"{"by": "${USER}", "pattern": "$${key}"}"#)
        #expect(try storage.history.entries().entries.map(\.request.values) == [["path:id": "${STATION}"]])
    }

    @Test func aFileOfVersion1MeansTheSameOnceItIsWrittenAgain() throws {
        let home = try ScratchFolder()
        let storage = Storage(environment: ["HOME": home.url.path])
        let old = #"{"version": 1, "profiles": [{"name": "a", "headers": {"X-Price": "$${N} ${N} $5"}}]}"#
        try home.write(old, to: ".config/libretto/profiles.json")
        for other in ["b", "c", "d"] {
            #expect(try storage.profile(named: "a").resolved(in: ["N": "7"]).headers == ["X-Price": "$7 7 $5"])
            try storage.save(Profile(name: other))
        }
    }

    @Test func aProfileIsWrittenInOrderAndWithoutWhatIsUnset() throws {
        let home = try ScratchFolder()
        var profile = Profile(name: "a", base: "http://127.0.0.1:1/v", headers: ["B": "2", "A": "1"])
        profile.isProtected = true
        try Storage(environment: ["HOME": home.url.path]).save(profile)
        let text = try String(contentsOf: home[".config/libretto/profiles.json"], encoding: .utf8)
        let members = #""name":"a","base":"http://127.0.0.1:1/v","headers":{"A":"1","B":"2"},"protected":true"#
        #expect(text.filter { !$0.isWhitespace } == #"{"version":5,"profiles":[{\#(members)}]}"#)
    }
}
