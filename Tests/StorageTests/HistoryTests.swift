import ExplorerStorage
import Foundation
import TestSupport
import Testing

@Suite struct HistoryTests {
    static let singleFile = ".local/state/libretto/history.json"

    let home: ScratchFolder
    let history: History

    init() throws {
        home = try ScratchFolder()
        history = try Storage(environment: ["HOME": home.url.path]).history
    }

    var targets: [String] { get throws { try history.entries().entries.map(\.request.target) } }

    func add(_ target: String) throws { try history.add(StoredRequest(api: nil, method: "GET", target: target)) }

    @discardableResult
    func writeVersion1(count: Int) throws -> String {
        let entries = (0..<count).map { #"{"method": "GET", "target": "/old\#($0)"}"# }.joined(separator: ",")
        let text = #"{"version": 1, "history": [\#(entries)]}"#
        try home.write(text, to: Self.singleFile)
        return text
    }

    @Test func newEntriesComeBeforeThoseOfVersion1WhichAreNotRewritten() throws {
        let text = try writeVersion1(count: History.limit)
        try add("/a")
        try add("/b")
        #expect(try targets.count == History.limit && targets.prefix(3) == ["/b", "/a", "/old0"])
        #expect(try String(contentsOf: home[Self.singleFile], encoding: .utf8) == text)
    }

    @Test func entriesOfEitherVersionAreRemoved() throws {
        try writeVersion1(count: 2)
        try add("/a")
        for entry in try history.entries().entries.prefix(2) { try history.remove(entry) }
        #expect(try targets == ["/old1"])
    }

    @Test func onlyTheNewestStayOnTheDisk() throws {
        try writeVersion1(count: 2)
        let entry = #"{"version": 2, "history": [{"method": "GET", "target": "/filler"}]}"#
        // From the future, as after the clock was set back.
        for number in 1..<History.limit {
            try home.write(entry, to: ".local/state/libretto/history/\(4_000_000_000_000_000 + number)-0.json")
        }
        try add("/a")
        try add("/b")
        #expect(try targets.prefix(3) == ["/b", "/a", "/filler"])
        let files = try FileManager.default.subpathsOfDirectory(atPath: home[".local/state/libretto"].path)
        #expect(files.count { $0.hasSuffix(".json") } == History.limit)
    }

    @Test func aDamagedFileIsReportedAndTheRestIsListed() throws {
        try home.write("{broken", to: Self.singleFile)
        try add("/a")
        let (entries, errors) = try history.entries()
        #expect(entries.count == 1 && errors.map { "\($0)".contains("history.json is damaged") } == [true])
    }
}
