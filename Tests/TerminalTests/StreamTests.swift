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
}
