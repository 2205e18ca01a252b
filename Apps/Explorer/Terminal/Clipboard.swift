import LibrettoPlumbing

/// The two ways to the user's clipboard. Neither works everywhere, so the explorer tries both.
public enum Clipboard {
    /// Asks the terminal to copy (OSC 52), which also works over SSH. Terminals do not say whether they did.
    public static func offer(_ text: String) {
        let base64 = Data(text.utf8).base64EncodedString()
        // The Linux console would print the sequence.
        if environmentVariable("TERM") != "linux" { Terminal.send("\u{1B}]52;c;\(base64)\u{07}") }
    }

    /// Copies with the desktop's own tool, and names the one that worked.
    public static func copyWithTool(_ text: String) async -> String? {
        var tools = ["pbcopy"]
        if environmentVariable("WAYLAND_DISPLAY") != nil { tools += ["wl-copy"] }
        if environmentVariable("DISPLAY") != nil {
            tools += ["xclip -selection clipboard", "xsel --clipboard --input"]
        }
        // The tools stay behind to serve the selection, and would hold the pipes open.
        for tool in tools {
            let output = try? await PipeCommand.run("\(tool) >/dev/null 2>&1", input: Array(text.utf8))
            if output != nil { return tool.cut(at: " ").head }
        }
        return nil
    }
}
