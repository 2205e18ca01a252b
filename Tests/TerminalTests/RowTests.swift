import ExplorerDemo
import Foundation
import TestSupport
import Testing

@Suite struct RowTests {
    @Test func aRowIsFollowedAndEditedAndACommandPasted() async throws {
        let demo = try DemoServer()
        defer { demo.stop() }
        try await Tmux.session { tmux in
            try tmux.home.write(#"sed s/Basalt/Granite/ "$1" > new && cat new > "$1""#, to: "edit.sh")
            try await tmux.enter("EDITOR='sh edit.sh' libretto \(demo.url)/openapi.json")
            try await tmux.expect("Endpoints")
            try await tmux.press("Enter", "Enter")
            try await tmux.expect("Basalt Peak")
            try await tmux.press("j", ">", "/vis", "Enter")
            try await tmux.expect("stations › Basalt Peak › visits", "crew")
            try await tmux.press("Escape")
            try await tmux.expect("row 2", "Alder Point")
            try await tmux.press("E")
            try await tmux.expect("Send this PATCH?", #"+ name: "Granite Peak""#)
            try await tmux.press("y")
            try await tmux.expect("Saved.")
            try await tmux.press("o")
            let command = "curl \(demo.url)/account \\\n  -H 'Authorization: Bearer demo-token'\n"
            try await tmux.run(["set-buffer", command, ";", "paste-buffer", "-p"])
            #expect(try await !tmux.expect("GET /account", "Nothing is sent").contains("Bearer demo-token"))
            try await tmux.press("Enter")
            try await tmux.expect("stations:write")
        }
    }
}
