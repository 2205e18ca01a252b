import Foundation
import TestSupport
import Testing

/// What shell scripts rely on: the exit statuses, and arguments that are sent as they are.
struct ScriptingTests {
    func words(_ line: String) throws -> [String] {
        let demo = try demoURL("")
        return line.split(separator: " ").map { String($0).replacing("DEMO", with: demo).replacing("␣", with: " ") }
    }

    @Test(arguments: [
        ("--version", 0), ("help", 0), ("endpoints DEMO/openapi.json -o - -v", 0), ("head DEMO/stations", 0),
        ("get /stations/7 --base DEMO --timeout 30 --max-body 1MB --retries 0 --parser foundation -k --proxy=", 0),
        ("get DEMO/alerts --all --format csv --items alerts --next next_cursor --cursor-param cursor --max-items 3", 0),
        ("post DEMO/echo --data a=1 -d b=2 --header X-A:b --output /dev/null --verbose --insecure", 0),
        ("put DEMO/echo -d@-", 0), ("patch DEMO/echo", 0), ("delete DEMO/echo", 0),
        ("call DEMO/openapi.json getStation id=7", 0), ("swift DEMO/stations", 0),
        ("get DEMO/stations --max-body 10", 1), ("endpoints absent.yaml", 1), ("endpoints DEMO/stations", 1),
        ("post DEMO/echo -d @absent", 1), ("get DEMO/stations -o /absent/file", 1), ("get DEMO/account/x --all", 4),
        ("get", 2), ("get nowhere", 2), ("get DEMO --unknown", 2), ("get DEMO --profile absent", 2),
        ("call DEMO/openapi.json absent", 2), ("call DEMO/openapi.json getStation", 2), ("swift DEMO/openapi.json", 2),
        ("call DEMO/openapi.json getStation 7", 2), ("get DEMO -H a␣b:c", 2), ("DEMO/openapi.json", 2),
        ("get DEMO/errors/404", 4), ("call DEMO/openapi.json getAccount", 4), ("endpoints DEMO/absent.json", 4),
        ("get DEMO/errors/500 --retries 0", 5), ("get DEMO/errors/500 --retries 0 -o /dev/null", 5),
    ])
    func eachOutcomeHasItsExitStatus(line: String, status: Int32) async throws {
        let result = try await libretto(words(line))
        #expect(result.status == status, "\(result.errors)")
    }

    @Test func argumentsAreSentAsTheyAreWritten() async throws {
        let line = "post DEMO/echo?q=${HOME} -H X-A:$${HOME} -d ${HOME}"
        let echo = try await libretto(words(line)).json
        #expect(echo["query"]["q"] == "${HOME}" && echo["headers"]["x-a"] == "$${HOME}" && echo["body"] == "${HOME}")
        #expect(echo["headers"]["content-type"] == "application/x-www-form-urlencoded")
    }
}
