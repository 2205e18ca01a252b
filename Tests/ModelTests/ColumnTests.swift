import ExplorerScreen
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct ColumnTests {
    static let body = "[" + (1...1000).map(row).joined(separator: ",") + "]"

    static func row(_ number: Int) -> String {
        let labels = number == 2 ? #"{"name": "bug"}, {"name": "ui"}"# : #"{"name": "new"}"#
        let rare = [333, 777].contains(number) ? #", "rare": "yes""# : ""
        let login = number == 500 ? "dev" : "ann"
        return """
            {"none": null, "tags": [], "same": "x", "size": \(number % 25), "state": "open", "id": \(number),
             "user": {"id": 1, "login": "\(login)", "site": {"town": "t\(number)"}}, "labels": [\(labels)]\(rare)}
            """
    }

    @Test func tellingColumnsComeFirstAndObjectsShowTheirNames() async throws {
        let driver = try await Driver.showing(Self.body)
        driver.expect("id  state  user  size  labels   same  none  tags", "2  open   ann      2  bug, ui  x")
    }

    @Test(arguments: [
        ("user.login=dev", "1 match"), ("user=dev", "1 match"), ("USER.Site.town=t9", "1 match"),
        ("rare=yes", "2 match"),
        ("labels.name=ui", "1 match"), ("labels=bug", "1 match"), ("rare=null", "998 match"),
        ("user.nick=dev", "No row has the field “user.nick”"), ("$.nope=1", "No row has the field “$.nope”"),
    ])
    func aFilterNamesAnyPath(filter: String, shown: String) async throws {
        let driver = try await Driver.showing(Self.body)
        try await driver.press("/")
        try await driver.paste(filter)
        driver.expect(" " + shown)
    }

    @Test func hiddenAndMovedColumnsAreRememberedForTheOperation() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("\n\nllx{{")
        driver.expect("terrain   id  name  ", without: "AP-001")
        let later = try await Driver.onDemo(home: driver.home)
        try await later.press("\n\n")
        later.expect("terrain   id  name  ", without: "AP-001")
        try await later.press("c/code\n\n")
        later.expect("AP-001")
        try await later.press("cR")
        later.expect("id  name              code")
        #expect(
            try !String(contentsOf: driver.home[".local/state/libretto/columns.json"], encoding: .utf8).contains("GET"))
    }

    @Test func theLastColumnCannotBeHidden() async throws {
        let driver = try await Driver.showing(#"[{"a": "left", "b": "right"}]"#)
        try await driver.press("xx")
        driver.expect("right", "The last column stays.", without: "left")
    }
}
