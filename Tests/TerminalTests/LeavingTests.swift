import Foundation
import TestSupport
import Testing

/// However the explorer ends or pauses, the shell gets the terminal back as it was.
@Suite struct LeavingTests {
    private func start(_ tmux: Tmux, _ command: String = "libretto") async throws {
        try await tmux.enter(
            #"stty -g > before; sh -c 'echo $$ > pid; exec \#(command)'; echo "status=$?"; stty -g > after"#)
    }

    private func expectRestored(_ tmux: Tmux) async throws {
        let flags = "alternate_on} #{mouse_any_flag} #{mouse_sgr_flag} #{cursor_flag"
        #expect(try await tmux.value(of: flags) == "0 0 0 1")
        try await tmux.enter(#"cmp before after && echo same"-"modes"#)
        try await tmux.expect("same-modes")
    }

    @Test(arguments: ["q", "C-c"]) func aKeyQuits(key: String) async throws {
        try await Tmux.session { tmux in
            try await start(tmux)
            try await tmux.expect("Endpoints")
            #expect(try await tmux.value(of: "alternate_on") == "1")
            try await tmux.press(key)
            try await tmux.expect("status=0")
            try await expectRestored(tmux)
        }
    }

    @Test(arguments: [SIGTERM, SIGHUP, SIGABRT]) func aSignalEndsIt(number: Int32) async throws {
        try await Tmux.session { tmux in
            try await tmux.enter("ulimit -c 0; export SWIFT_BACKTRACE=enable=no")
            try await start(tmux)
            try await tmux.expect("Endpoints")
            let text = try String(contentsOf: tmux.home["pid"], encoding: .utf8)
            kill(try #require(pid_t(text.trimmingCharacters(in: .newlines))), number)
            try await tmux.expect("status=\(128 + number)")
            try await expectRestored(tmux)
        }
    }

    @Test func controlZPausesIt() async throws {
        try await Tmux.session { tmux in
            try await start(tmux)
            try await tmux.expect("Endpoints")
            try await tmux.press("C-z")
            try await tmux.expect("Stopped")
            try await expectRestored(tmux)
            try await tmux.enter("fg")
            try await tmux.expect("Endpoints")
            try await tmux.press("Enter", "Enter")
            try await tmux.expect("50 of 230")
        }
    }

    @Test(arguments: [
        ("libretto missing.yaml", 1, "missing.yaml"), ("libretto --profile none", 2, "no profile"),
        ("env TERM=dumb libretto", 1, "Set TERM"),
    ])
    func whatCannotStartSaysWhy(command: String, status: Int, clue: String) async throws {
        try await Tmux.session { tmux in
            try await tmux.enter(#"stty -g > before; clear; \#(command) 2> said; echo "status=$?"; stty -g > after"#)
            try await tmux.expect("status=\(status)")
            #expect(try String(contentsOf: tmux.home["said"], encoding: .utf8).contains(clue))
            try await expectRestored(tmux)
        }
    }
}
