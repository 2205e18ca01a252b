import Foundation

/// What a finished command left behind.
public struct CommandResult: Sendable {
    public let status: Int32
    public let data: Data
    public let errors: String

    public var output: String { String(decoding: data, as: UTF8.self) }
    public var lines: [String] { output.split(separator: "\n").map(String.init) }
}

public struct SetupFailure: Error, CustomStringConvertible {
    public let description: String

    public init(_ description: String) { self.description = description }
}

/// A process with its standard streams in files. On Linux it is sent SIGTERM if the test process ends first.
public final class ChildProcess: @unchecked Sendable {
    // Invariant: `pid` is written only during `init`.
    public private(set) var pid: pid_t = 0
    private let folder: ScratchFolder

    #if os(Linux)
    private typealias Actions = posix_spawn_file_actions_t
    private typealias Attributes = posix_spawnattr_t
    private static let launcher = ["setpriv", "--pdeathsig", "TERM", "--"]
    #else
    private typealias Actions = posix_spawn_file_actions_t?
    private typealias Attributes = posix_spawnattr_t?
    private static let launcher = ["env"]
    #endif

    private static func zeroed<Value>(_: Value.Type) -> Value {
        [UInt8](repeating: 0, count: MemoryLayout<Value>.size).withUnsafeBytes { $0.loadUnaligned(as: Value.self) }
    }

    public init(_ arguments: [String], input: Data = Data(), environment: [String: String] = [:]) throws {
        folder = try ScratchFolder()
        var actions = Self.zeroed(Actions.self)
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 0, try folder.write(input, to: "in").path, O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, folder["out"].path, O_WRONLY | O_CREAT, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, folder["err"].path, O_WRONLY | O_CREAT, 0o600)
        // URLSession's sockets are not closed on exec, and a server that held them would keep them open.
        typealias CloseFrom = @convention(c) (UnsafeMutablePointer<Actions>, Int32) -> Int32
        if let symbol = dlsym(nil, "posix_spawn_file_actions_addclosefrom_np") {
            _ = unsafeBitCast(symbol, to: CloseFrom.self)(&actions, 3)
        }
        let variables = Project.environment.merging(environment) { $1 }.map { "\($0)=\($1)" }
        let words = (Self.launcher + arguments).map { strdup($0) } + [nil]
        let pairs = variables.map { strdup($0) } + [nil]
        defer { for pointer in words + pairs { free(pointer) } }
        let code = Spawner.shared.run { [actions] in
            var actions = actions
            var attributes = Self.zeroed(Attributes.self)
            posix_spawnattr_init(&attributes)
            defer { posix_spawnattr_destroy(&attributes) }
            var (none, all) = (sigset_t(), sigset_t())
            sigemptyset(&none)
            sigfillset(&all)
            posix_spawnattr_setsigmask(&attributes, &none)
            posix_spawnattr_setsigdefault(&attributes, &all)
            posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
            return posix_spawnp(&self.pid, Self.launcher[0], &actions, &attributes, words, pairs)
        }
        guard code == 0 else { throw SetupFailure("Cannot start \(arguments): error \(code)") }
    }

    public var output: Data { (try? Data(contentsOf: folder["out"])) ?? Data() }
    public var errors: String { String(decoding: (try? Data(contentsOf: folder["err"])) ?? Data(), as: UTF8.self) }

    public func signal(_ number: Int32 = SIGTERM) { kill(pid, number) }

    /// Waits for the end. A process that a signal ended reports 128 plus the signal's number.
    public func wait(seconds: Double = 120) async throws -> CommandResult {
        var status: Int32 = 0
        guard await eventually(seconds: seconds, { waitpid(pid, &status, WNOHANG) == pid }) else {
            signal(SIGKILL)
            throw SetupFailure("Still running after \(seconds) s. It said: \(errors)")
        }
        let code = status & 0x7F == 0 ? (status >> 8) & 0xFF : 128 + status & 0x7F
        return CommandResult(status: code, data: output, errors: errors)
    }

    /// The first `count` lines of standard output, once they are there.
    public func firstLines(_ count: Int) async throws -> [String] {
        guard await eventually(seconds: 60, { output.count { $0 == 0x0A } >= count }) else {
            throw SetupFailure("The server did not start. It said: \(errors)")
        }
        return String(decoding: output, as: UTF8.self).split(separator: "\n").prefix(count).map(String.init)
    }
}

/// Runs a command to its end.
@discardableResult
public func run(
    _ arguments: [String], input: Data = Data(), environment: [String: String] = [:], seconds: Double = 120
) async throws -> CommandResult {
    try await ChildProcess(arguments, input: input, environment: environment).wait(seconds: seconds)
}

/// Polls until `condition` holds, and says whether it did. The limit guards against hangs; it measures nothing.
public func eventually(
    seconds: Double = 30, isolation: isolated (any Actor)? = #isolation, _ condition: () async throws -> Bool
) async rethrows -> Bool {
    let end = ContinuousClock.now + .seconds(seconds)
    while try await !condition() {
        if ContinuousClock.now > end || Task.isCancelled { return try await condition() }
        try? await Task.sleep(for: .milliseconds(10))
    }
    return true
}
