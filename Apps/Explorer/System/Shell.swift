import LibrettoPlumbing

/// A running `sh -c`.
public struct Shell: Sendable {
    /// Its process.
    public let id: pid_t

    /// Starts the command.
    /// - Parameters:
    ///   - streams: Standard input, output and error. With them the command gets a session of its own, so that it cannot
    ///     reach the terminal and can be ended together with its children.
    ///   - output: Standard output alone, for a command that keeps the terminal.
    ///   - isDetached: Whether it gets a session of its own all the same.
    public init(
        _ script: String, arguments: [String] = [], streams: [Int32] = [], output: Int32? = nil,
        isDetached: Bool = false
    ) throws {
        #if canImport(Glibc)
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        // POSIX_SPAWN_SETSID, which Glibc declares only under a feature macro that Swift does not set.
        let ownSession: Int32 = 0x80
        #else
        var actions: posix_spawn_file_actions_t?
        var attributes: posix_spawnattr_t?
        let ownSession = POSIX_SPAWN_SETSID
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let words = (["sh", "-c", script, "sh"] + arguments).map { strdup($0) } + [nil]
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for word in words { free(word) }
        }
        for (target, source) in streams.enumerated() {
            posix_spawn_file_actions_adddup2(&actions, source, Int32(target))
        }
        if let output { posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) }
        var none = sigset_t()
        var all = sigset_t()
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        let flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (streams.isEmpty && !isDetached ? 0 : ownSession)
        posix_spawnattr_setflags(&attributes, Int16(flags))
        var id: pid_t = 0
        let code = posix_spawn(&id, "/bin/sh", &actions, &attributes, words, environ)
        guard code == 0 else { throw SystemError("Cannot run /bin/sh: \(systemMessage(for: code)).") }
        self.id = id
    }

    /// Whether it has yet to end.
    public var isRunning: Bool {
        var info = siginfo_t()
        return waitid(P_PID, id_t(id), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_signo == 0
    }

    /// The exit status, or 128 plus the signal that ended it.
    public func wait() -> Int {
        var status: Int32 = 0
        while waitpid(id, &status, 0) < 0 {
            if errno != EINTR { return 127 }
        }
        // Swift does not import the WTERMSIG and WEXITSTATUS macros.
        let signal = Int(status & 0x7F)
        let exitStatus = Int((status >> 8) & 0xFF)
        return signal == 0 ? exitStatus : 128 + signal
    }
}
