import ExplorerCatalog
import ExplorerScripts
import ExplorerSession
import ExplorerTerminal
import LibrettoPlumbing

@main
enum Main {
    static func main() async {
        if CommandLine.arguments.dropFirst() == [ScriptWorker.argument] { ScriptWorker.serve() }
        Signals.handleFatal()
        Console.prepare()
        defer { Interruption.finishRenewal() }
        do {
            let arguments = try ArgumentList(words())
            if arguments.has(.help) {
                guard arguments.command == .call, arguments.operands.count >= 2 else {
                    return try Console.output.write(Help.text(about: arguments.command, topic: arguments.operands))
                }
                return try await DescriptionCommand(invocation: Invocation(arguments)).printOperationHelp()
            }
            if arguments.has(.version) { return try Console.output.write("libretto \(Release.version)\n") }
            let invocation = try Invocation(arguments)
            if invocation.command == .explore, Console.isInteractive {
                return try await ExploreCommand(invocation: invocation).run()
            }
            try await Interruption.watching { try await run(invocation) }
        } catch let error as FileError where error.code == EPIPE {
            // The reader has all that it wants, as with `| head`.
        } catch {
            let report = ErrorReport(error)
            Console.report(report.lines)
            Interruption.exit(status: report.exitStatus)
        }
    }

    /// `CommandLine.arguments` would put U+FFFD in the place of bytes that are not UTF-8, and that would be sent.
    private static func words() throws -> [String] {
        try (0..<Int(CommandLine.argc)).dropFirst().map { index in
            guard let word = CommandLine.unsafeArgv[index].flatMap({ String(validatingCString: $0) }) else {
                throw UsageError(
                    "Argument \(index) is not UTF-8.\n"
                        + "Write such bytes as escapes in a URL, as in %E9, or send them from a file with -d @FILE.")
            }
            return word
        }
    }

    private static func run(_ invocation: Invocation) async throws {
        switch invocation.command {
        case .explore: try await DemoCommand.printSample(invocation)
        case .demo: try await DemoCommand.serve(invocation)
        case .add: try await ProfileCommand(invocation: invocation).add()
        case .profiles: try ProfileCommand(invocation: invocation).list()
        case .login: try await LoginCommand(invocation).logIn()
        case .logout: try await LogoutCommand(invocation).run()
        case .endpoints: try await DescriptionCommand(invocation: invocation).listEndpoints()
        case .swift: try await DescriptionCommand(invocation: invocation).printSwift()
        case .run: try await RunCommand(invocation).run()
        case .call: try await SendCommand(invocation: invocation).sendOperation()
        case .get, .post, .put, .patch, .delete, .head: try await SendCommand(invocation: invocation).sendToAddress()
        }
    }
}
