/// A flag. The raw value is its long name.
enum Option: String, CaseIterable {
    case base, overlay, env, header, data, form, force, yes, output, include, curl, ids, check, mend, junit
    case select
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

    /// The name of its value, if it takes one, and what it does.
    var summary: (value: String?, text: String) {
        switch self {
        case .base: ("URL", "Replace the description's server, path included")
        case .overlay: ("FILE", "Apply this OpenAPI Overlay; may be repeated")
        case .header: ("'NAME: VALUE'", "Send a header; may be repeated")
        case .data: ("TEXT", "Send a body; @FILE reads a file, @- standard input")
        case .env: ("NAME|FILE", "An environment of a .http file, or of Postman")
        case .form: ("NAME=VALUE", "Send a multipart field, or a file as NAME=@FILE")
        case .force: (nil, "Send an incomplete call, or one against its schema")
        case .noScripts: (nil, "With call or the explorer, run no scripts")
        case .yes: (nil, "Send a write through a protected profile")
        case .protect: (nil, "With add, mark production: writes need consent")
        case .include: (nil, "Print the reply's status and headers first")
        case .curl: (nil, "Print the call as a curl command; send nothing")
        case .ids: (nil, "With endpoints, start each line with its OPERATION")
        case .check: (nil, "Fail if a reply or package is not as described")
        case .mend: ("FILE", "With --check, add the differences to an overlay")
        case .junit: ("FILE", "With run, write a JUnit report to FILE")
        case .select: ("A,B.C", "With GraphQL, ask for these fields")
        case .output: ("FILE", "Write to FILE, which is replaced only on success")
        case .continueDownload: (nil, "With -o, keep a broken download and go on from it")
        case .package: ("DIR", "With swift, write a package into this folder")
        case .name: ("MODULE", "The name of the package and of its library")
        case .libretto: ("URL|PATH", "Where the package finds the SDK (../Libretto)")
        case .tag: ("TAG", "Only this tag's operations; may be repeated")
        case .type: ("KEY=TYPE", "Use this Swift type, as in number=Decimal")
        case .profile: ("NAME", "Use a profile; the same as @NAME")
        case .cookies: (nil, "With add, keep the server's cookies between runs")
        case .scheme: ("NAME", "The description's scheme to sign in by")
        case .flow: ("FLOW", "How to sign in, such as token, device or browser")
        case .clientID: ("ID", "The OAuth client to sign in as")
        case .username: ("NAME", "The user to sign in as")
        case .scope: ("SCOPE", "Ask for this OAuth scope; may be repeated")
        case .param: ("NAME=VALUE", "Send this with the sign-in and each renewal")
        case .redirect: ("URL", "Where the browser comes back (http://127.0.0.1/)")
        case .command: ("COMMAND", "Get the secret from this command on each run")
        case .all: (nil, "Print the items of all pages, one a line")
        case .format: ("jsonl|csv|table", "How the items are written (jsonl)")
        case .columns: ("A,B.C", "Write only these fields of each item")
        case .items: ("PATH", "Where in a page the items are")
        case .next: ("PATH", "Where in a page the next URL or cursor is")
        case .cursorParam: ("NAME", "The parameter that takes the cursor")
        case .paging: ("STYLE", "One of link, cursor, last-item, page and offset")
        case .backwards: (nil, "Go towards the start of the list")
        case .allowPartial: (nil, "Succeed though the list may not be whole")
        case .strict: (nil, "Fail unless the server proves the list's end")
        case .parallel: ("N", "Fetch counted pages N at a time (1)")
        case .maxItems: ("N", "Stop after N items")
        case .resume: ("MARKER", "Go on from where a failed --all stopped")
        case .stream: (nil, "Read the reply as JSON Lines, whatever its type")
        case .timeout: ("SECONDS", "The deadline of each call, retries included (60)")
        case .maxBody: ("SIZE", "The largest response, such as 10MB (256MB)")
        case .retries: ("N", "How often a safe request is tried again (3)")
        case .parser: ("fast|foundation", "The JSON parser (fast)")
        case .cacert: ("FILE", "Trust the authorities in this PEM file")
        case .cert: ("FILE", "Present this client certificate")
        case .key: ("FILE", "The client certificate's private key")
        case .proxy: ("URL", "Go through this proxy; '' for none")
        case .insecure: (nil, "Do not verify the server's certificate")
        case .port: ("N", "The demo's port, or the redirect's (any free one)")
        case .verbose: (nil, "Log each exchange, with secrets redacted")
        case .help: (nil, "Show this help")
        case .version: (nil, "Show the version")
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
        case .form: [.post, .put, .patch].contains(command)
        case .force: command == .call || command == .run
        case .yes: command == .run || Command.requests.contains(command)
        case .include, .curl: Command.requests.contains(command)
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
