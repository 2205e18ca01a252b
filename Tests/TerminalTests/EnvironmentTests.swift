import ExplorerDemo
import Foundation
import TestSupport
import Testing

@Suite struct EnvironmentTests {
    @Test func theExplorerSendsAnEnvironmentsSecretsAndAsksWithoutThem() async throws {
        let demo = try DemoServer()
        defer { demo.stop() }
        let collection = """
            info: {name: Shop, _postman_id: 1}
            item:
            - name: Sign
              request:
                method: POST
                url: '\(demo.url)/echo?t={{tenant}}'
                body: {mode: raw, raw: '{"a":"{{pem}}","{{sig}}":"kept"}'}
            """
        let environment = #"""
            {"values": [{"key": "tenant", "value": "staging"}, {"key": "sig", "type": "secret", "value": "SEKR/a+b=="},
            {"key": "pem", "type": "secret", "value": "SEKR1\\nSEKR2"}]}
            """#
        try await Tmux.session { tmux in
            try tmux.home.write(collection, to: "shop.yaml")
            try tmux.home.write(environment, to: "env.json")
            try await tmux.enter("libretto shop.yaml --env env.json")
            try await tmux.expect("Endpoints", "/echo")
            try await tmux.press("Enter", "Enter")
            let question = try await tmux.expect("Send this POST?", "t=staging", #""REDACTED":"kept""#)
            #expect(!question.contains("SEKR"))
            try await tmux.press("y")
            try await tmux.expect("SEKR1")
        }
    }
}
