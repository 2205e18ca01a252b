/// What `--help` and `help` print.
enum Help {
    static let purpose: String = "Explore an HTTP API, page through its results, and leave with Swift."
    static let sources: String =
        "SOURCE is an OpenAPI, Swagger or Postman description, as a file or a URL; a GraphQL endpoint or schema; "
        + "a .http file; or @NAME."
    static let statuses: String = "0 success, 1 failure, 2 wrong usage, 4 for a 4xx, 5 for a 5xx."
    static let demoNote: String = "With DEMO set to what libretto demo prints, and libretto add demo $DEMO:"
    private static let width: Int = 80

    /// - Parameter topic: The words after `help`, unless the first is a command.
    static func text(about command: Command, topic: [String]) -> String {
        switch topic.first {
        case _ where command != .explore: page(of: command)
        case "words": words(for: topic.last.flatMap(Command.init) ?? .explore)
        case "explorer": page(of: .explore)
        case "options": Option.allCases.map { row($0.spelling, $0.explanation, indent: 30) }.joined()
        case "man": ManPage.text
        default: overview
        }
    }

    private static var overview: String {
        let commands = Command.allCases.filter { ![.put, .patch, .delete].contains($0) }.map { command in
            let name = command == .explore ? "[SOURCE]" : command.rawValue
            return row(name, command.summary + (command == .post ? "; also put, patch and delete" : ""), indent: 14)
        }
        return "\(purpose)\n\nUsage: libretto COMMAND …\n" + commands.joined() + "\n" + wrapped(sources)
            + "Exit status: \(statuses)\n\n"
            + wrapped("libretto help COMMAND has options and examples. There are also help explorer and help options.")
    }

    private static func page(of command: Command) -> String {
        let others = options(of: command).filter {
            !command.mainOptions.contains($0) && ![.help, .version].contains($0)
        }
        let names = others.map { "--" + $0.rawValue }.joined(separator: " ")
        let options =
            command.mainOptions.map { row($0.spelling, $0.summary.text, indent: 30) }.joined()
            + (others.isEmpty ? "" : wrapped("See libretto help options for " + names, after: "  ", indent: 2))
        let heading = [.demo, .profiles].contains(command) ? "Examples:" : demoNote
        let parts = [
            "Usage: \(command.usage)\n" + wrapped("\(command.summary). \(command.detail)"), options,
            heading + "\n" + command.examples.map { "  \($0)\n" }.joined(),
        ]
        return parts.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    /// For the completions, a line for each word: itself, its summary, its value's name and that value's choices.
    private static func words(for command: Command) -> String {
        let commands = Command.allCases.dropFirst().map { [$0.rawValue, $0.summary] }
        let flags = options(of: command).flatMap { option in
            let facts = [option.summary.text, option.summary.value ?? "", option.choices.joined(separator: " ")]
            return (["--" + option.rawValue] + (option.letter.map { ["-\($0)"] } ?? [])).map { [$0] + facts }
        }
        return (commands + flags).map { $0.joined(separator: "\t") + "\n" }.joined()
    }

    private static func options(of command: Command) -> [Option] { Option.allCases.filter { $0.applies(to: command) } }

    private static func row(_ name: String, _ text: String, indent: Int) -> String {
        wrapped(
            text, after: "  " + name + String(repeating: " ", count: max(1, indent - 2 - name.count)), indent: indent)
    }

    private static func wrapped(_ text: String, after start: String = "", indent: Int = 0) -> String {
        var lines = [start]
        for (index, word) in text.split(separator: " ").enumerated() {
            if index > 0, lines[lines.count - 1].count + 1 + word.count > width {
                lines.append(String(repeating: " ", count: indent) + word)
            } else {
                lines[lines.count - 1] += index == 0 ? word : " " + word
            }
        }
        return lines.map { $0 + "\n" }.joined()
    }
}
