import Foundation
import TestSupport
import Testing

@Suite struct ScriptTests {
    @Test func anEndlessScriptIsCancelledAndTheNextOneRuns() async throws {
        let script = Project.root.appending(path: "Tests/Servers/script_api.py").path
        let server = try ChildProcess([Project.pythonTools + "/python", script])
        defer { server.signal() }
        let base = try await "http://127.0.0.1:" + server.firstLines(1)[0]
        let text = """
            ### first
            < {% while (true) {} %}
            GET \(base)/record
            ### second
            GET \(base)/record

            > {% client.test('named', () => client.assert(response.body.name === 'Ada')); client.global.set('id', 7) %}
            """
        try await Tmux.session { tmux in
            try tmux.home.write(text, to: "api.http")
            try await tmux.enter("libretto api.http")
            try await tmux.expect("Endpoints")
            try await tmux.press("Enter", "Enter")
            try await tmux.expect("Running the script")
            try await tmux.press("Escape")
            try await tmux.expect("Cancelled.")
            try await tmux.press("/")
            try await tmux.enter("second")
            try await tmux.press("Enter")
            try await tmux.expect("Ada", "1 test passed. Set id.")
        }
    }
}
