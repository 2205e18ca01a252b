/// What the scripts of one request did. Once they have ended, none of its texts holds a secret.
public struct ScriptReport: Sendable {
    /// Where a run goes on.
    public enum Jump: Sendable {
        case toRequest(named: String)
        case toEnd
    }

    private static let maxLines: Int = 100

    /// Each test that failed, and each error.
    public private(set) var failures: [String] = []
    /// What they logged.
    public private(set) var logs: [String] = []
    /// What else the user should know.
    public private(set) var notes: [String] = []
    /// How many tests passed.
    public internal(set) var passedCount: Int = 0
    /// The variables that they set, each once.
    public internal(set) var namesSet: Set<String> = []
    /// Whether a script has asked that the request not be sent.
    public internal(set) var skipsRequest: Bool = false
    var jump: Jump?
    /// Whether a check has held the reply's status or body to something, which may be that it is an error.
    var judgesReply: Bool = false

    /// The report of no script.
    public init() {}

    mutating func fail(_ reason: String) { Self.add(reason, to: &failures) }

    /// The cause of whatever failed after it.
    mutating func failFirst(_ reason: String) { failures.insert(reason, at: 0) }

    mutating func log(_ text: String) { Self.add(text, to: &logs) }
    mutating func note(_ text: String) { Self.add(text, to: &notes) }

    /// Changes each text, which is cut only afterwards, so that no part of a secret is left.
    mutating func mask(by masking: (String) -> String) {
        func shown(_ text: String) -> String {
            let masked = masking(text)
            return masked.count > 1000 ? masked.prefix(1000) + "…" : masked
        }
        (failures, logs, notes) = (failures.map(shown), logs.map(shown), notes.map(shown))
    }

    private static func add(_ line: String, to lines: inout [String]) {
        if lines.count < maxLines { lines.append(line) }
        if lines.count == maxLines { lines.append("Any further ones are not shown.") }
    }
}
