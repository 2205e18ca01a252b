import Foundation
import TestSupport
import Testing

@Suite struct CompletionTests {
    private static let description = """
        {"openapi": "3.0.0", "info": {"title": "Shop", "version": "1"}, "servers": [{"url": "http://127.0.0.1:9"}],
         "paths": {
          "/orders": {"get": {"operationId": "listOrders", "responses": {}}},
          "/people/{id}": {"get": {"operationId": "getPerson", "responses": {}}},
          "/purge": {"post": {"operationId": "purge", "responses": {}}},
          "/x$(touch ran)`touch ran`": {"get": {"operationId": "odd", "responses": {}}}}}
        """

    @Test(arguments: ["bash", "zsh"]) func theShellCompletesNamesOperationsAndPaths(shell: String) async throws {
        let share = Project.root.appending(path: "Apps/Explorer/Share").path
        try await Tmux.session { tmux in
            try tmux.home.write(Data(Self.description.utf8), to: "shop.json")
            try await tmux.enter("libretto add shop shop.json")
            try await tmux.expect("Added @shop")
            if shell == "zsh" {
                try await tmux.enter("exec zsh -f")
                try await tmux.enter("fpath=('\(share)' $fpath); autoload compinit; compinit -u -D; echo set$((1+1))")
            } else {
                try await tmux.enter(". '\(share)/libretto.bash'; echo set$((1+1))")
            }
            try await tmux.expect("set2")
            let completions = [
                "login ": "login @shop", "call @sh": "call @shop", "call @shop li": "call @shop listOrders",
                "get @shop/p": "get @shop/people/", "post @shop/p": "post @shop/purge",
                "get @shop/x": #"get @shop/x\$\(touch\ ran\)\`touch\ ran\`"#, "endpoints sho": "endpoints shop.json",
                "prof": "profiles", "get a --max-i": "get a --max-items",
                "get a --paging la": "get a --paging last-item",
                "login @shop --fl": "login @shop --flow",
            ]
            for (typed, completed) in completions {
                try await tmux.run(["send-keys", "-l", "libretto " + typed, ";", "send-keys", "Tab"])
                try await tmux.expect("libretto " + completed)
                try await tmux.press("C-u", "C-l")
            }
            #expect(!FileManager.default.fileExists(atPath: tmux.home["ran"].path))
        }
    }
}
