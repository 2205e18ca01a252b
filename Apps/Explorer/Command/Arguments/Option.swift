/// A flag. The raw value is its long name.
enum Option: String, CaseIterable {
    case base, overlay, env, header, data, form, force, yes, output, include, curl, ids, check, mend, junit
    case select, user, close
    case continueDownload = "continue"
    case noScripts = "no-scripts"
    case package, name, libretto, tag, type
    case profile, protect, cookies, scheme, flow
    case clientID = "client-id"
    case username, scope, param, redirect, command
    case all, format, columns, items, next
    case cursorParam = "cursor-param"
    case paging, backwards, strict, parallel
    case allowPartial = "allow-partial"
    case maxItems = "max-items"
    case resume, stream, timeout
    case maxBody = "max-body"
    case retries, parser, cacert, cert, key, proxy, insecure, port, verbose, help, version

    var letter: Character? {
        switch self {
        case .header: "H"
        case .user: "u"
        case .data: "d"
        case .form: "F"
        case .output: "o"
        case .include: "i"
        case .continueDownload: "C"
        case .insecure: "k"
        case .verbose: "v"
        case .help: "h"
        default: nil
        }
    }

    /// Each of these asks for the items of a list in place of one body.
    static let listing: [Option] = [
        .all, .format, .columns, .items, .next, .cursorParam, .paging, .backwards, .allowPartial, .strict, .parallel,
        .maxItems,
        .resume,
    ]

    /// An option that a command would ignore is refused.
    func applies(to command: Command) -> Bool {
        switch self {
        case .help, .version: true
        case .profile: ![.demo, .add, .profiles].contains(command)
        case .cacert, .cert, .key, .proxy, .insecure, .timeout: command != .demo && command != .profiles
        case _ where command == .logout || command == .profiles: false
        case .scheme, .flow, .clientID, .username, .scope, .param, .redirect, .command: command == .login
        case .cookies, .protect: command == .add
        case .package, .name, .libretto, .tag, .type: command == .swift
        case .env: [.explore, .endpoints, .call, .run, .swift].contains(command)
        case .check: [.call, .run, .swift].contains(command)
        case .mend: command == .call || command == .run
        case .select: command == .call || command == .swift
        case .junit: command == .run
        case .noScripts: command == .call || command == .explore
        case .user: ![.demo, .add, .login].contains(command)
        case .form: [.post, .put, .patch].contains(command)
        case .force: command == .call || command == .run
        case .yes: command == .run || Command.requests.contains(command)
        case .include, .curl: Command.requests.contains(command)
        case .close: command == .get
        case .ids: command == .endpoints
        case .output where [.add, .login, .run].contains(command): false
        case .continueDownload: command == .get || command == .call
        case .port: command == .demo || command == .login
        case .data: Command.requests.contains(command) && command != .head
        case .stream: command == .explore || (Command.requests.contains(command) && command != .head)
        case .items, .next, .cursorParam, .paging, .backwards: [.get, .post, .call, .explore].contains(command)
        case .all, .format, .columns, .allowPartial, .strict, .parallel, .maxItems, .resume:
            [.get, .post, .call].contains(command)
        case .output, .verbose: command != .demo && command != .explore
        default: command != .demo
        }
    }
}
