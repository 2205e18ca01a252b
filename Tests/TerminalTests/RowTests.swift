import ExplorerDemo
import Foundation
import TestSupport
import Testing

@Suite struct RowTests {
    @Test func rowsAreFilteredByAQueryAndTheirDescriptionIsMended() async throws {
        let script = Project.root.appending(path: "Tests/Servers/drifted_api.py").path
        let server = try ChildProcess([Project.pythonTools + "/python", script])
        defer { server.signal() }
        let port = try await server.firstLines(1)[0]
        try await Tmux.session { tmux in
            try await tmux.enter("libretto http://127.0.0.1:\(port)/openapi.json")
            try await tmux.expect("Endpoints")
            try await tmux.press("Enter", "Enter")
            try await tmux.expect("Pet 2")
            try await tmux.press("a")
            try await tmux.expect("3 differences from the description")
            try await tmux.press("d")
            try await tmux.expect("$.items[0].name: expected string, found null", "#/components/schemas/Pet")
            try await tmux.press("m", "Enter")
            #expect(try await !tmux.expect("Added 3 actions to overlay.yaml").contains("differences from"))
            #expect(try String(contentsOf: tmux.home["overlay.yaml"], encoding: .utf8).contains("adopted"))
            try await tmux.press("/")
            try await tmux.enter("$[?@.id == 2 || @.id > 3] $.tags[*].t<5")
            #expect(try await !tmux.expect("2 match", "Pet 2", "Pet 4").contains("Pet 5"))
            try await tmux.press("/")
            try await tmux.enter(" $.a[")
            try await tmux.expect("not valid JSONPath")
        }
    }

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
