import Foundation
import Libretto
import TestSupport
import Testing

struct ListingTests {
    @Test(arguments: [
        ("/stations", 230), ("/readings?per_page=500", 5000), ("/alerts", 1200), ("/sensors", 920), ("/summaries", 365),
        ("/inspections", 640),
    ])
    func everyListOfTheDemoComesWhole(target: String, count: Int) async throws {
        let result = try await libretto("get", demoURL(target), "--all")
        #expect(result.status == 0 && result.errors.isEmpty)
        #expect(result.lines.count == count && Set(result.lines).count == count)
    }

    @Test func aCursorGoesBackInThePostBody() async throws {
        let result = try await libretto("post", demoURL("/readings/search"), "-d", #"{"limit":500}"#, "--all")
        #expect(result.status == 0 && Set(result.lines).count == 5000)
    }

    @Test func datasetteGivesEveryRowOnceInOrder() async throws {
        try await withServer("datasette_rows.py") { base in
            let result = try await libretto("get", base + "/data/items.json?_shape=objects", "--all")
            #expect(result.status == 0 && result.ids == Array(1...5000))
            #expect(
                try await libretto("get", base + "/data/items.json?_shape=array&_size=max", "--all").ids
                    == Array(1...5000))
            #expect(try await libretto("get", base + "/data/items.json?_size=max", "--all").lines.count == 5000)
            let capped = try await libretto("get", base + "/data.json?sql=select+*+from+items", "--all")
            #expect(capped.status == 1 && capped.lines.count == 1000 && capped.errors.contains("cut the list short"))
            let missing = try await libretto("get", base + "/data/absent.json", "--all")
            #expect(missing.status == 4 && missing.data.isEmpty)
        }
    }

    @Test func fastAPIGivesEveryRowInBothStyles() async throws {
        try await withServer("paged_api.py") { base in
            for target in ["/by-page", "/by-offset", "/by-page?size=23", "/by-offset?limit=100"] {
                let result = try await libretto("get", base + target, "--all")
                #expect(result.status == 0 && result.ids == Array(1...230), "\(target)")
            }
            for name in ["byPage", "byOffset"] {
                #expect(try await libretto("call", base + "/openapi.json", name, "--all").ids == Array(1...230))
            }
            let invalid = try await libretto("get", base + "/by-page?size=0")
            #expect(invalid.status == 4 && invalid.errors.contains("size: Input should be"))
        }
    }

    @Test func flagsOverrideDetection() async throws {
        let flags = ["--items", ".alerts", "--next", "next_cursor", "--cursor-param", "cursor", "--max-items", "120"]
        let result = try await libretto(["get", demoURL("/alerts")] + flags)
        #expect(result.status == 0 && Set(result.lines).count == 120)
        let wrong = try await libretto("get", demoURL("/alerts"), "--cursor-param", "after")
        #expect(wrong.status == 1 && wrong.lines.count == 50 && wrong.errors.contains("--cursor-param"))
        let single = try await libretto("get", demoURL("/stations/1"), "--all")
        #expect(single.status == 0 && single.ids == [1])
    }

    @Test func bothParsersPrintTheSameItems() async throws {
        let fast = try await libretto("get", demoURL("/summaries"), "--all", "--parser", "fast")
        #expect(try await libretto("get", demoURL("/summaries"), "--all", "--parser", "foundation").data == fast.data)
    }

    @Test func csvHasAHeaderAndARowForEachItem() async throws {
        let result = try await libretto("get", demoURL("/stations"), "--all", "--format", "csv")
        #expect(result.status == 0 && result.lines.count == 231 && result.lines[0].hasPrefix("id,name,"))
    }

    @Test func aClosedPipeEndsItQuietly() async throws {
        let line = "'\(Project.binary)' get \(try demoURL("/readings")) --all | head -1"
        let result = try await run(["bash", "-o", "pipefail", "-c", line])
        #expect(result.status == 0 && result.lines.count == 1 && result.errors.isEmpty)
    }

    @Test func aResumedQueryCountsOnlyTheItemsThatItGave() async throws {
        try await withServer("flaky_pages.py") { base in
            let command = ["get", base + "/a", "--items", "$..[?@.id > 15]", "--max-items", "10", "--retries", "0"]
            let first = try await libretto(command)
            #expect(first.status == 5 && first.ids == Array(16...20))
            let marker = try #require(first.errors.firstMatch(of: /--resume (\S+)/)).1
            #expect(try await libretto(command + ["--resume", String(marker)]).ids == Array(21...25))
        }
    }

    @Test func aFailedPageLeavesTheEarlierItemsAndAWayToResume() async throws {
        try await withServer("flaky_pages.py") { base in
            let first = try await libretto("get", base + "/a", "--all", "--retries", "0")
            #expect(first.status == 5 && first.ids == Array(1...20))
            let marker = try #require(first.errors.firstMatch(of: /--resume (\S+)/)).1
            #expect(try await libretto("get", base + "/a", "--all", "--resume", String(marker)).ids == Array(21...35))
            #expect(try await libretto("get", base + "/b", "--all").ids == Array(1...35))

            let folder = try ScratchFolder()
            let file = try folder.write("old", to: "out")
            let saved = try await libretto("get", base + "/c", "--all", "--retries", "0", "-o", file.path)
            #expect(saved.status == 5 && saved.errors.contains("out.partial"))
            #expect(
                try Data(contentsOf: folder["out.partial"]) == first.data && Data(contentsOf: file) == Data("old".utf8))
        }
    }
}
