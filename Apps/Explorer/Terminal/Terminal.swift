import CNCurses
import ExplorerScreen
import LibrettoPlumbing

/// The user's terminal, in full-screen mode from `init` until `close()`. One thread uses it, and a process has one.
public final class Terminal {
    private let window: Window
    private let wakeup: Wakeup
    private var painter: Painter
    private var decoder: InputDecoder = InputDecoder()
    public private(set) var size: Size = Size(width: 0, height: 0)

    /// - Parameter wakeup: Ends `wait` early when another thread rings it.
    public init(wakeup: Wakeup) throws {
        guard isatty(STDIN_FILENO) == 1, isatty(STDOUT_FILENO) == 1 else {
            throw SystemError("The explorer needs a terminal. In a pipe, use `libretto get`.")
        }
        Self.chooseLocale()
        var modes = termios()
        tcgetattr(STDIN_FILENO, &modes)
        let name = environmentVariable("TERM").map { "“\($0.visible())”" } ?? "(TERM is not set)"
        let advice = "Set TERM to a type that this machine knows, such as xterm-256color."
        guard libretto_open_screen() != nil, let window = libretto_window() else {
            throw SystemError("The terminal type \(name) is unknown. \(advice)")
        }
        guard libretto_capability("cup") != nil else {
            endwin()
            throw SystemError("The terminal type \(name) cannot move its cursor. \(advice)")
        }
        self.window = window
        self.wakeup = wakeup
        painter = Painter(window: window, usesColor: environmentVariable("NO_COLOR") == nil)
        // A capability with padding (`$<`) cannot be written as it is. Only terminals with no alternate screen have it.
        let resets = ["sgr0", "cnorm", "rmcup"].compactMap(Self.capability).filter { !$0.contains("$<") }
        Signals.install(
            modes: modes, resetSequence: Self.reports(on: false) + resets.joined(),
            wakeup: wakeup)
        raw()
        noecho()
        nonl()
        // ncurses would otherwise abandon a repaint whenever a key is waiting.
        typeahead(-1)
        enter()
        adoptSize()
    }

    public func paint(_ grid: Grid) { painter.paint(grid) }

    /// Paints everything afresh next time, in case another program wrote over the screen.
    public func invalidate() {
        libretto_repaint_all()
        painter.invalidate()
    }

    /// Sleeps until there is input, the wakeup rings, or `timeout` passes. Nil means that the terminal is gone.
    public func wait(timeout: Duration? = nil) -> [Input]? {
        var limit = timeout.map { Int32(clamping: Int($0 / .milliseconds(1))) } ?? -1
        if decoder.isUndecided { limit = 25 }
        if decoder.isPasting { limit = 2000 }
        var watched = [STDIN_FILENO, wakeup.descriptor].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        var inputs = poll(&watched, 2, limit) == 0 ? decoder.flush() : []
        if watched[1].revents != 0 { wakeup.drain() }
        if watched[0].revents != 0 {
            var bytes = [UInt8](repeating: 0, count: 16384)
            let count = read(STDIN_FILENO, &bytes, bytes.count)
            if count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN) { return nil }
            inputs += decoder.feed(bytes.prefix(max(0, count)))
        }
        if Signals.takeStopRequest() { suspend() }
        if Signals.takeContinuation() { enter() }
        if adoptSize() { inputs.insert(.resize(size), at: 0) }
        return inputs
    }

    /// Stops the process as Ctrl-Z does, and takes the screen back when it continues.
    public func suspend() { withScreenReleased(Signals.stop) }

    /// Gives the terminal back as it was found.
    public func close() {
        Self.send(Self.reports(on: false))
        endwin()
        Signals.setOwnsScreen(false)
    }

    /// Runs `body` with the terminal in its ordinary state.
    private func withScreenReleased<Value>(_ body: () throws -> Value) rethrows -> Value {
        close()
        defer {
            enter()
            // The size may have changed meanwhile, with the signal going to someone else.
            wakeup.ring()
        }
        return try body()
    }

    static func send(_ text: String) { try? Descriptor(number: STDOUT_FILENO, name: "the terminal").write(text) }

    private func enter() {
        Signals.setOwnsScreen(true)
        _ = Signals.takeContinuation()
        reset_prog_mode()
        invalidate()
        wrefresh(window)
        Self.send(Self.reports(on: true))
    }

    @discardableResult
    private func adoptSize() -> Bool {
        var reported = winsize()
        _ = ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &reported)
        var size = Size(width: Int(reported.ws_col), height: Int(reported.ws_row))
        if size.width == 0 || size.height == 0 {
            size = Size(width: Int(getmaxx(window)), height: Int(getmaxy(window)))
        }
        guard size != self.size else { return false }
        self.size = size
        resize_term(Int32(size.height), Int32(size.width))
        invalidate()
        return true
    }

    /// Bracketed paste, and mouse buttons in the SGR form. Terminals without a mouse predate both.
    private static func reports(on: Bool) -> String {
        guard libretto_capability("kmous") != nil else { return "" }
        return [2004, 1000, 1006].map { "\u{1B}[?\($0)\(on ? "h" : "l")" }.joined()
    }

    private static func capability(_ name: String) -> String? { libretto_capability(name).map { String(cString: $0) } }

    private static func chooseLocale() {
        // Under LANG=C, as in many containers, ncurses would show every wide character as escapes.
        for name in ["", "C.UTF-8", "en_US.UTF-8"] where setlocale(LC_CTYPE, name) != nil {
            if String(cString: libretto_codeset()) == "UTF-8" { return }
        }
    }

    /// Lets the user change `text` in `$VISUAL`, `$EDITOR` or vi, through a private file that is then removed.
    public func edit(_ text: String, fileExtension: String) throws -> String {
        let editor = environmentVariable("VISUAL") ?? environmentVariable("EDITOR") ?? "vi"
        let name = (environmentVariable("TMPDIR") ?? "/tmp") + "/libretto-\(UUID().uuidString).\(fileExtension)"
        do { try AtomicFile.write(Data(text.utf8), to: name, access: .ownerOnly) } catch {
            throw SystemError("\(error) Set TMPDIR.")
        }
        var keepsFile = false
        defer { if !keepsFile { unlink(name) } }
        // The variable may hold arguments, as in `code --wait`, so the shell reads it.
        let script = "exec \(editor) \"$1\""
        let status = try withScreenReleased {
            try Signals.withKeyboardSignalsReleased { try Shell(script, arguments: [name]).wait() }
        }
        let saved = Result {
            let file = try Descriptor(reading: name)
            defer { file.close() }
            return try file.read()
        }
        if status == 0, let edited = String(validUTF8: try saved.get()) { return edited }
        keepsFile = (try? saved.get()).map { $0 != Data(text.utf8) } ?? false
        let ending = status == 127 ? "was not found. Set EDITOR" : "ended with status \(status)"
        let cause = status == 0 ? "The edited file is not UTF-8." : "The editor “\(editor)” \(ending)."
        throw SystemError(cause + (keepsFile ? " What it saved is kept in \(name)" : " The text is unchanged."))
    }
}
