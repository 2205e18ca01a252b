import ExplorerModel
import ExplorerScreen
import ExplorerTerminal
import Libretto

/// Joins an explorer to the terminal, and runs on a thread of its own until the user quits.
func runExplorer(settings: ExplorerSettings, opening: @escaping @Sendable (Explorer) -> Void) async throws {
    let wakeup = try Wakeup()
    try await onOwnThread {
        let terminal = try Terminal(wakeup: wakeup)
        defer { terminal.close() }
        let explorer = try Explorer(settings: settings, host: host(for: terminal, wakeup: wakeup))
        explorer.handle(.resize(terminal.size))
        opening(explorer)
        while !explorer.hasQuit {
            terminal.paint(explorer.render())
            guard let inputs = terminal.wait(timeout: explorer.refreshInterval) else { break }
            explorer.catchUp()
            for input in inputs where !explorer.hasQuit { explorer.handle(input) }
        }
        explorer.stop()
        while explorer.isBusy, terminal.wait(timeout: .milliseconds(100)) != nil { explorer.catchUp() }
    }
}

private func host(for terminal: Terminal, wakeup: Wakeup) -> ExplorerHost {
    var host = ExplorerHost()
    host.wake = wakeup.ring
    host.edit = terminal.edit
    host.offer = { Clipboard.offer(base64: Data($0.utf8).base64EncodedString(), to: terminal) }
    host.copy = Clipboard.copyWithTool
    host.pipe = { try await PipeCommand.run($0, input: $1) }
    host.suspend = terminal.suspend
    host.redraw = terminal.invalidate
    return host
}
