import Foundation
import TestSupport
import Testing

struct UsageTests {
    @Test(arguments: [
        ("gte http://127.0.0.1:1", "is not a command"), ("get", "libretto get URL"), ("add a b c", "too many"),
        ("logn", "Is it login?"),
        ("get nowhere", "http://"), ("get file:///etc/hostname", "http://"), ("get URL --maxitems 3", "--max-items?"),
        ("get URL --timeout", "needs a value"), ("get URL --timeout nan", "seconds"),
        ("get URL --timeout=0", "seconds"),
        ("get URL --max-body 10XB", "10MB"), ("get URL --retries -1", "whole number"),
        ("get URL --parser x", "foundation"),
        ("get URL --format xml", "csv"), ("get URL --all=1", "takes no value"), ("get URL -H nocolon", "Name: value"),
        ("get URL -H a:b\nc", "line break"), ("get URL --resume abc", "marker"), ("get URL --key k.pem", "--cert"),
        ("delete URL --all", "does not apply"), ("head URL -d x", "does not apply"), ("demo --port 70000", "65535"),
        ("get URL --profile absent", "absent"), ("get URL --proxy ftp://x", "proxy"), ("URL", "needs a terminal"),
    ])
    func wrongUsageExits2AndSaysWhy(line: String, cause: String) async throws {
        let words = try line.split(separator: " ").map { $0 == "URL" ? try demoURL("/echo") : String($0) }
        let result = try await libretto(words)
        #expect(result.status == 2 && result.data.isEmpty)
        #expect(result.errors.contains(cause), "\(result.errors)")
    }

    @Test func withoutATerminalItPrintsAPageOfTheDemo() async throws {
        let result = try await libretto([])
        #expect(result.status == 0 && result.ids == Array(1...10))
    }

    @Test func theDemoServesUntilItIsStopped() async throws {
        let server = try ChildProcess([Project.binary, "demo"])
        let url = try await server.firstLines(1)[0]
        #expect(try await libretto("get", url + "/stations/7").json["id"] == 7)
        let second = try await libretto("demo", "--port", String(url.split(separator: ":")[2]))
        #expect(second.status == 1 && second.errors.contains("in use"))
        server.signal()
        #expect(try await server.wait().status == 0)
        let refused = try await libretto("get", url, "--retries", "0")
        #expect(refused.status == 1 && refused.errors.contains("refused"))
    }
}
