import LibrettoPlumbing

/// The man page, in roff. `Share/libretto.1` is a copy, which a test holds to it.
enum ManPage {
    private static let variables: [(names: String, use: String)] = [
        ("http_proxy, https_proxy, all_proxy, no_proxy", "Choose a proxy. Loopback hosts are reached directly."),
        ("BROWSER", "The command that opens the page for signing in."),
        ("LIBRETTO_KEY_PASSWORD", "Unlocks an encrypted private key."),
        ("LC_ALL, LC_MESSAGES, LANGUAGE, LANG", "Choose the language of the first line of an error."),
        ("NO_COLOR", "Turns colour off."),
        (
            "XDG_CONFIG_HOME, XDG_DATA_HOME, XDG_STATE_HOME, XDG_CACHE_HOME",
            "Hold profiles, saved requests and sign-ins, history, and cached descriptions, in folders named libretto."
        ),
    ]

    static var text: String {
        let commands = Command.allCases.flatMap { entry($0.usage, "\($0.summary). \($0.detail)") }
        let examples = verbatim(Command.allCases.flatMap(\.examples))
        let sections: [(title: String, lines: [String])] = [
            ("NAME", [escaped("libretto - " + Help.purpose)]),
            ("SYNOPSIS", verbatim(Command.allCases.map(\.usage))),
            ("DESCRIPTION", [escaped(Help.sources)] + commands),
            ("OPTIONS", Option.allCases.flatMap { entry($0.spelling, $0.explanation) }),
            ("EXIT STATUS", [escaped(Help.statuses)]),
            ("ENVIRONMENT", variables.flatMap { entry($0.names, $0.use) }),
            ("EXAMPLES", [escaped(Help.demoNote)] + examples),
        ]
        let head = [#".\" Written by libretto help man."#, #".TH LIBRETTO 1 "" "libretto" "User Commands""#, ".ad l"]
        return (head + sections.flatMap { [".SH " + $0.title] + $0.lines }).map { $0 + "\n" }.joined()
    }

    private static func entry(_ name: String, _ text: String) -> [String] {
        [".TP", ".B " + escaped(name), escaped(text)]
    }

    private static func verbatim(_ lines: [String]) -> [String] { [".nf"] + lines.map(escaped) + [".fi"] }

    private static func escaped(_ text: String) -> String {
        let escapes = [("\\", #"\e"#), ("-", #"\-"#), ("'", #"\(aq"#), ("\"", #"\(dq"#), ("…", "...")]
        return escapes.reduce(text) { $0.replacingScalars($1.0, with: $1.1) }
    }
}
