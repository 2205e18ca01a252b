import ExplorerStorage
import Foundation
import LibrettoCore
import TestSupport
import Testing

@Suite struct StorageTests {
    let home: ScratchFolder
    let storage: Storage
    let request = StoredRequest(api: "Weather", method: "GET", target: "/stations", values: ["query:q": "pier"])

    init() throws {
        home = try ScratchFolder()
        storage = Storage(environment: ["HOME": home.url.path, "XDG_STATE_HOME": "relative/and/ignored"])
    }

    func errorMessage(_ body: () throws -> Any) -> String {
        #expect(throws: ApplicationError.self) { try body() }?.description ?? ""
    }

    @Test func filesAndFoldersArePrivate() throws {
        try storage.save(Profile(name: "a"))
        try storage.save(request, as: "b")
        try storage.history.add(request)
        let entry = try FileManager.default.contentsOfDirectory(atPath: home[".local/state/libretto/history"].path)[0]
        for file in [
            ".config/libretto/profiles", ".local/share/libretto/requests",
            ".local/state/libretto/history/" + entry.dropLast(5),
        ] {
            let modes = try [home[file + ".json"], home[file].deletingLastPathComponent()].map {
                try FileManager.default.attributesOfItem(atPath: $0.path)[.posixPermissions] as? Int
            }
            #expect(modes == [0o600, 0o700])
        }
    }

    @Test func anyTextComesBackAsItWasStored() throws {
        var random = SeededGenerator(seed: 3)
        for _ in 0..<20 {
            let profile = Profile(name: "n" + random.awkwardText(), base: "http://127.0.0.1:1/v", secrets: ["s": "A_1"])
            try storage.save(profile, replacing: profile.name)
            #expect(try storage.profile(named: profile.name) == profile)
        }
    }

    @Test func aNameThatTwoProfilesHaveIsRefused() throws {
        let home = try ScratchFolder()
        try home.write(
            #"{"version": 2, "profiles": [{"name": "x"}, {"name": "x"}]}"#, to: ".config/libretto/profiles.json")
        let error = #expect(throws: ApplicationError.self) {
            try Storage(environment: ["HOME": home.url.path]).profile(named: "x")
        }
        #expect(error?.description.contains("2 profiles named “x”") == true)
    }

    @Test(arguments: [
        ("", "damaged"), (#"{"version": 1, "profiles": [{"name": "a"}"#, "line 1"), ("[]", "damaged"),
        (#"{"version": 6, "sets": {}}"#, "newer libretto"), (#"{"version": 1}"#, "profiles"),
        (#"{"version": 1, "profiles": [{"name": "a", "baseURL": "x"}]}"#, "baseURL"),
        (#"{"version": 1, "profiles": [{"name": "a", "headers": {"A": 1}}]}"#, "headers"),
    ])
    func aFileThatCannotBeReadIsReportedAndLeftAlone(text: String, clue: String) throws {
        let file = try home.write(text, to: ".config/libretto/profiles.json")
        for message in [errorMessage { try storage.profiles() }, errorMessage { try storage.save(Profile(name: "b")) }]
        {
            #expect(message.contains(clue) && message.contains(file.path))
        }
        #expect(try String(contentsOf: file, encoding: .utf8) == text)
    }

    @Test func writersAtTheSameTimeLoseNothing() async throws {
        await withTaskGroup { group in
            for writer in 0..<4 {
                group.addTask {
                    await withCheckedContinuation { done in
                        Thread.detachNewThread {
                            for turn in 0..<5 { _ = try? storage.save(Profile(name: "\(writer).\(turn)")) }
                            done.resume()
                        }
                    }
                }
            }
        }
        #expect(try storage.profiles().count == 20)
    }

    @Test func aLinkedFileStaysALink() throws {
        let real = try home.write(#"{"version": 1, "profiles": []}"#, to: "dotfiles/profiles.json")
        try home.write("", to: ".config/libretto/other")
        try FileManager.default.createSymbolicLink(at: home[".config/libretto/profiles.json"], withDestinationURL: real)
        try storage.save(Profile(name: "linked"))
        #expect(try String(contentsOf: real, encoding: .utf8).contains("linked"))
    }

    @Test(arguments: [
        Profile(name: "a", headers: ["Authorization": "Bearer hunter2"]),
        Profile(name: "a", headers: ["X-Thing": "abcdefghij0123456789abcdef"]),
        Profile(name: "a", base: "https://root:hunter2@example.com"), Profile(name: "a", secrets: ["s": "hunter2"]),
        Profile(name: "a", source: "http://127.0.0.1:1/api?token=hunter2"), Profile(name: "a", base: "example.com"),
        Profile(name: " "),
    ])
    func aProfileWithASecretOrAMistakeIsRefused(profile: Profile) {
        #expect(!errorMessage { try storage.save(profile) }.contains("hunter2"))
        #expect(home.names.isEmpty)
    }

    @Test func mistakesWithProfilesAreNamed() throws {
        try storage.save(Profile(name: "staging", secrets: ["key": "UNSET_KEY"]))
        #expect(errorMessage { try storage.profile(named: "prod") }.contains("staging"))
        #expect(errorMessage { try storage.profile(named: "staging").resolved(in: [:]) }.contains("UNSET_KEY"))
        #expect(errorMessage { try storage.save(Profile(name: "staging")) }.contains("already"))
        #expect(errorMessage { try Storage(environment: [:]).profiles() }.contains("XDG_CONFIG_HOME"))
    }

    @Test func savingUnderTheSameNameReplacesOnlyTheSameOperation() throws {
        var other = request
        other.server = "http://127.0.0.1:2"
        for saved in [request, other, request] { try storage.save(saved, as: "one") }
        #expect(try storage.savedRequests().map(\.server) == [nil, other.server])
    }
}
