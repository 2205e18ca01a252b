import ExplorerDemo
import Foundation
import TestSupport
import Testing

@Suite struct StreamTests {
    @Test func anEndlessStreamIsWatchedAndStopped() async throws {
        let demo = try DemoServer()
        defer { demo.stop() }
        try await Tmux.session { tmux in
            try await tmux.enter("libretto '\(demo.url)/live/readings?count=0'")
            try await tmux.expect("events · live", "data.station_id", "Esc stop")
            try await tmux.press("g")
            try await tmux.expect("G follows · row 1 ")
            try await tmux.press("Escape")
            try await tmux.expect("events · stopped · row 1 ", "data.station_id")
        }
    }

    @Test func aSocketShowsBothDirectionsAndHidesASecretThatIsSent() async throws {
        let server = try await SocketServer.shared
        let key = UUID().uuidString
        try await Tmux.session { tmux in
            try await tmux.enter("TOKEN=sesame-123456 libretto '\(server["/sink?key=\(key)"])'")
            try await tmux.expect("0 messages · live", "m send")
            try await tmux.press("m")
            try await tmux.enter(#"{"type": "auth", "token": "${TOKEN}"}"#)
            try await tmux.expect("1 message · live", "sent", "auth")
            try await tmux.enter(#"42["login",{"password":"sesame\"7"}]"#)
            try await tmux.enter("Authorization:Bearer sesame-8")
            try await tmux.expect("3 messages · live")
            #expect(try await !tmux.screen().contains("sesame"))
            try await tmux.press("Enter", "y", "h")
            try await tmux.expect(#"42["login",{"password":"{{$processEnv"#, "Authorization:Bearer {{", "===")
            #expect(try await tmux.screen().firstMatch(of: /sesame|ESCAPED/) == nil)
            try await tmux.press("Escape")
            try await tmux.expect("m send")
            try await tmux.press("o")
            try await tmux.enter("WEBSOCKET /echo")
            try await tmux.press("Enter")
            try await tmux.expect("0 messages · live")
            #expect(try await server.notes(#""received": 3, "closed""#, of: key))
            try await tmux.press("m")
            try await tmux.enter("hello")
            try await tmux.expect("2 messages · live", "sent", "received")
            try await tmux.press("Enter", "y", "h")
            try await tmux.expect("WEBSOCKET http://127.0.0.1:\(server.port)/echo")
        }
    }
}
