import ExplorerScreen
import Libretto
import LibrettoTesting
import TestSupport
import Testing

@Suite struct ReadingTests {
    static let body = """
        {"items": [{"size": 9, "name": "pear", "id": 9007199254740993, "farm": {"town": "東京"}},
          {"size": 10, "name": "apple", "id": 2, "farm": {"town": "Oslo"}}, {"size": null, "name": "=fig", "id": 3}]}
        """

    func order(_ driver: Driver) -> [String] {
        driver.explorer.render().lines.compactMap { line in ["pear", "apple", "fig"].first(where: line.contains) }
    }

    @Test func columnsAreChosenSortedAndFiltered() async throws {
        let driver = try await Driver.showing(Self.body)
        driver.expect("id  name   size  farm.town", "9007199254740993  pear      9  東京")
        for (keys, expected) in [
            ("lls", ["pear", "apple", "fig"]), ("s", ["apple", "pear", "fig"]), ("s/oslo\n", ["apple"]),
            ("/␕size<10\n", ["pear"]), ("⎋", ["pear", "apple", "fig"]),
        ] {
            try await driver.press(keys)
            #expect(order(driver) == expected, "after \(keys)")
        }
    }

    @Test func theTreeFoldsAndIsSearchedInsideFolds() async throws {
        let driver = try await Driver.showing(Self.body)
        try await driver.press("2jh")
        driver.expect("▸ items 3 items", without: "Oslo")
        try await driver.press("/oslo\n")
        driver.expect(#"town: "Oslo""#, ".items[1].farm.town")
        try await driver.press("yv")
        #expect(driver.copied == "Oslo")
        try await driver.press("/absent\n")
        driver.expect("“absent” was not found.")
    }

    @Test func aLongValueIsReadInFull() async throws {
        let driver = try await Driver.showing(#"{"text": "\#(String(repeating: "word ", count: 60))\nlast line"}"#)
        try await driver.press("j")
        driver.expect("Enter read", without: "last line")
        try await driver.press("\n")
        driver.expect("┃ last line")
        try await driver.press("y")
        #expect(driver.copied.hasSuffix("word \nlast line"))
    }

    @Test func aMenuIsAlsoWalkedWithArrows() async throws {
        let driver = try await Driver.showing(Self.body)
        try await driver.press("y↓j\n")
        #expect(driver.copied == "http://127.0.0.1:1/things")
    }

    @Test func aRowOpensAndEscGoesBack() async throws {
        let driver = try await Driver.showing(Self.body)
        try await driver.press("j\n")
        driver.expect("item 2", #"name: "apple""#, without: "pear")
        try await driver.press("⎋")
        driver.expect("pear", "row 2")
    }

    @Test func rawBodyHeadersAndTimingsAreAKeyAway() async throws {
        let driver = try await Driver.onDemo()
        try await driver.press("\n\n3")
        driver.expect(#"{"count":230,"#)
        try await driver.press("/\"id\":40,\n")
        #expect(driver.explorer.render().lines[3].contains(#""id":40,"#))
        try await driver.press("4")
        driver.expect("Response 200", "application/json")
        try await driver.press("5")
        driver.expect("Waiting", "Total", "attempt 200")
    }

    @Test(arguments: [
        ("", "The body is empty."), ("a,b\n1,2", "a,b"), ("\0\u{1}A", "00 01 41"), ("[]", "The list is empty."),
        ("7", "body: 7"),
    ])
    func anyBodyIsShown(body: String, shown: String) async throws {
        try await Driver.showing(body, headers: [:]).expect(shown, "200", without: "✗")
    }

    @Test func thePipeGetsWhatTheViewShows() async throws {
        let driver = try await Driver.showing(Self.body)
        try await driver.press("/p\n|jq -c '.[] | {fruit: .name}'\n")
        driver.expect("fruit", "apple", "2 items", without: "fig")
        try await driver.press("⎋2|␕jq '.items | length'\n")
        driver.expect("output: 3")
        try await driver.press("⎋|␕echo broken >&2; exit 3\n")
        driver.expect("✗ broken", "pear")
    }

    @Test func rowsAreSavedAndNoFileIsReplacedUnasked() async throws {
        let driver = try await Driver.showing(Self.body)
        func saved() throws -> String { try String(contentsOf: driver.home["out"], encoding: .utf8) }
        try await driver.press("wl␕~/out\n")
        #expect(
            try saved().split(separator: "\n").map { try JSON(parsing: String($0)) }
                == JSON(parsing: Self.body)["items"].array)
        try await driver.press("wc␕~/out\n⎋")
        #expect(try saved().hasPrefix("{"))
        try await driver.press("wc␕~/out\ny")
        #expect(try saved().hasPrefix("size,name,id"))
        try await driver.press("wb␕~/none/out\n")
        driver.expect("✗ Cannot write ")
    }
}
