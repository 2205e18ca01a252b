import Foundation
import Libretto
import TestSupport
import Testing

@Suite struct SocketTests {
    let server: SocketServer
    let key = UUID().uuidString

    init() async throws { server = try await SocketServer.shared }

    func address(_ target: String) -> String { server[target].absoluteString }

    @Test func messagesArePrintedAsLinesOrAsRows() async throws {
        let plain = try await libretto("get", address("/count?n=3"))
        #expect(plain.status == 0 && plain.ids == [1, 2, 3] && plain.errors.isEmpty)
        let rows = try await libretto("get", address("/count?n=5000&size=1"), "--format", "csv", "--max-items", "2")
        #expect(rows.status == 0 && rows.output.split(whereSeparator: \.isNewline) == ["id,text", "1,x", "2,x"])
    }

    @Test func dataGoesFirstAndThenTheLinesOfTheInput() async throws {
        let folder = try ScratchFolder()
        try Data([0xFF, 0]).write(to: folder["bytes"])
        let result = try await libretto(
            "get", address("/echo?key=\(key)"), "-d", "a\n===\nb", "-d", "@" + folder["bytes"].path, "--max-items", "4",
            input: Data("\u{FEFF} 12\r\n\r\n{\"id\": 1}".utf8))
        #expect(result.lines == [#""a\n===\nb""#, #"{"base64":"/wA="}"#, #"" 12""#, #"{"id":1}"#], "\(result.errors)")
        #expect(try await server.notes(#""closed": [1000"#, of: key))
    }

    @Test func whatGoesWrongFailsAfterTheMessagesBeforeIt() async throws {
        let banned = try await libretto("get", address("/count?n=2&code=4003&reason=Banned."))
        #expect(banned.status == 1 && banned.ids == [1, 2] && banned.errors.contains("Banned."))
        let cut = try await libretto("get", server.raw(hex: "810161").absoluteString)
        #expect(cut.status == 1 && cut.output == "a\n" && cut.errors.contains("after message 1"))
        #expect(try await libretto("get", demoURL("/live/socket")).errors.contains("ws:// or wss://"))
        let refused = try await libretto("get", address("/echo?token=a"))
        #expect(refused.status == 4 && refused.output == "A token is needed.")
        let lines = Data(String(repeating: "a line that nobody reads\n", count: 2_000_000).utf8)
        let unsent = try await libretto("get", server.raw(hex: "880203e8").absoluteString, input: lines)
        #expect(unsent.status == 1, "\(unsent.errors)")
        #expect(try await libretto("get", address("/sink"), input: Data([0xFF, 10])).errors.contains("Line 1 "))
        for words in [
            ["post", address("/echo")], ["get", address("/echo"), "--items", "a"], ["get", "a", "--base", address("")],
        ] {
            #expect(try await libretto(words).status == 2)
        }
    }

    @Test func inputIsSentWholeOrTheCommandFails() async throws {
        let lines = Data((1...3000).map { "\($0)\n" }.joined().utf8)
        let closed = try await libretto("get", address("/sink?key=\(key)"), "--close", input: lines)
        #expect(closed.status == 0, "\(closed.errors)")
        #expect(try await server.notes(#""received": 3000, "closed": [1000"#, of: key))
        for (input, target) in [("yes", "/echo' --max-items '2"), ("(echo a; sleep 5)", "/count?n=1")] {
            let result = try await run(["sh", "-c", "\(input) | '\(Project.binary)' get '\(address(""))\(target)'"])
            #expect(result.status == 1 && result.errors.contains("before the input ended"), "\(result.errors)")
        }
    }

    @Test func aProfileSignsInAndGuardsWhatIsSent() async throws {
        var home = try Home()
        home.environment["TOKEN"] = "sesame"
        try home.folder.write(
            """
            {"version": 5, "profiles": [{"name": "api", "base": "http://127.0.0.1:\(server.port)", "protected": true,
              "headers": {"Authorization": "Bearer ${TOKEN}"}}]}
            """, to: ".config/libretto/profiles.json")
        let headers = try await home.run("get \(address("/headers?token=sesame")) --profile api")
        #expect(headers.json["authorization"] == "Bearer sesame", "\(headers.errors)")
        let echo = "get \(address("/echo?key=\(key)")) --profile api --max-items 1"
        #expect(try await home.run(echo + " -d a").status == 2)
        #expect(try await home.run(echo, typing: "a\n").status == 2)
        #expect(try await !server.log(key).contains("received"))
        #expect(try await home.run(echo + " --yes", typing: "a\n").lines == [#""a""#])
        #expect(try await home.run("get ws://127.0.0.1:\(server.rawPort)/ --profile api").status == 2)
    }

    @Test func aBlockOfAFileRunsWithItsChecks() async throws {
        let home = try Home()
        try home.folder.write(
            """
            # @name talk
            # @expect status 101
            # @expect $.length == 2
            # @expect $[1] == "42[\\"\\\\\\"\\\\n===\\\\n\\"]"
            WEBSOCKET {{server}}/echo

            ===
            {"text": "{{text}}"}
            === wait-for-server // It echoes.
            // A comment
            42["{{text}}"]

            ### Wrong
            # @expect $[0].id == 2
            GET \(address("/count?n=1"))

            ### Unanswered
            WEBSOCKET \(address("/count?n=0"))

            === wait-for-server

            ### Chained
            # @expect $[0].again == {{talk.response.body.$[0].text}}
            WEBSOCKET {{server}}/echo

            {"again": "{{talk.response.body.$[0].text}}"}
            """, to: "a.http")
        let run = try await home.run(
            "run \(home.folder["a.http"].path) server=http://127.0.0.1:\(server.port)", "text=\"\n===\n")
        #expect(
            run.output.contains("ok   talk → 101") && run.output.contains("ok   Chained"), "\(run.output)\(run.errors)")
        #expect(run.output.contains("found 1") && run.output.contains("did not send message 1"))
        #expect(run.output.contains("Libretto closed the WebSocket after 2 messages."))
        #expect(run.status == 1 && run.output.contains("2 passed, 2 failed"))
    }

    @Test func aSubscriptionGivesRows() async throws {
        try await withServer("strawberry_shop.py") { base in
            let home = try Home()
            try await home.run("add api \(base) --protect")
            let rows = try await home.run("call @api shelfChecked upTo=60 --all")
            #expect(rows.status == 0 && rows.ids == Array(3...60), "\(rows.errors)")
            let partial = try await home.run("call @api shelfChecked start=1 upTo=3")
            #expect(partial.status == 1 && partial.lines.count == 3 && partial.errors.contains("shelf 2 is broken"))
            let wrong = try await home.run("call @api shelfChecked -d", "subscription { nothing }")
            #expect(wrong.status == 1 && wrong.errors.contains("Cannot query field"), "\(wrong.errors)")
            let signedIn = try await home.run(
                "call \(base)/private/graphql shelfChecked upTo=3 --all -H", "Authorization: Bearer sesame")
            #expect(signedIn.ids == [3], "\(signedIn.errors)")

            try home.folder.write(
                """
                # @expect $[1].data.shelfChecked.id == 4
                GRAPHQL {{base}}

                subscription { shelfChecked(upTo: 4) { id } }

                ###
                # @expect $[2].errors[0].message contains broken
                GRAPHQL {{base}}

                subscription { shelfChecked(start: 0, upTo: 2, pause: 1.2) { load } }

                ###
                # @expect $ count 2
                GRAPHQL {{base}}

                subscription { shelfChecked(upTo: 99999, pause: 0.001) { id } }
                === wait-for-server
                === wait-for-server

                ###
                # @graphql
                # @expect $.data.shelf.id == 1
                POST {{base}}

                {"query": "{ shelf(id: 1) { id } }"}
                """, to: "a.http")
            let run = try await home.run("run \(home.folder["a.http"].path) @api")
            #expect(run.status == 0, "\(run.output)\(run.errors)")
        }
    }

    @Test func theDemoHasASocket() async throws {
        let address = try demoURL("/live/socket").replacing("http", with: "ws")
        let result = try await libretto("get", address, "-d", "2", "-d", "hello", "--max-items", "6")
        #expect(result.ids == [1, 2, 3, 4, 5] && result.lines.last == #""hello""#, "\(result.errors)")
    }
}
