import ExplorerSession
import LibrettoPlumbing

/// The outcomes of a run as JUnit XML, with a suite for each file.
public struct JUnitReport: Sendable {
    private var suites:
        [(file: String, properties: [(name: String, value: String)], outcomes: [RequestChain.Outcome])] = []

    /// A report of nothing.
    public init() {}

    /// Adds the suite of one file, with the servers that its requests went to.
    public mutating func add(_ outcomes: [RequestChain.Outcome], of file: String, servers: [String], profile: String?) {
        let named = servers.filter { !$0.isEmpty }.unique { $0 }
        suites.append((file, named.map { ("server", $0) } + (profile.map { [("profile", $0)] } ?? []), outcomes))
    }

    /// Those of all files.
    public var outcomes: [RequestChain.Outcome] { suites.flatMap(\.outcomes) }

    /// The whole document.
    public var text: String {
        var lines = [#"<?xml version="1.0" encoding="UTF-8"?>"#, "<testsuites \(Self.totals(of: outcomes))>"]
        for (file, properties, outcomes) in suites {
            lines.append("  <testsuite name=\"\(Self.escaped(file))\" \(Self.totals(of: outcomes))>")
            let listed = properties.map { "      <property name=\"\($0.name)\" value=\"\(Self.escaped($0.value))\"/>" }
            if !listed.isEmpty { lines += ["    <properties>"] + listed + ["    </properties>"] }
            lines += outcomes.flatMap { Self.lines(of: $0, in: Self.escaped(file)) }
            lines.append("  </testsuite>")
        }
        return (lines + ["</testsuites>", ""]).joined(separator: "\n")
    }

    private static func lines(of outcome: RequestChain.Outcome, in file: String) -> [String] {
        let place = "classname=\"\(file)\"" + (outcome.line > 0 ? " file=\"\(file)\" line=\"\(outcome.line)\"" : "")
        var lines = ["    <testcase name=\"\(escaped(outcome.name))\" \(place) time=\"\(seconds(outcome.duration))\">"]
        let element: String? =
            switch outcome.verdict {
            case .passed: nil
            case .failed: "failure"
            case .broken: "error"
            case .skipped, .leftOut: "skipped"
            }
        if let element {
            let reasons = outcome.reasons.map(escaped)
            lines.append(
                "      <\(element) message=\"\(reasons.first ?? "")\">\(reasons.joined(separator: "\n"))</\(element)>")
        }
        let output = outcome.notes + outcome.logs
        if !output.isEmpty {
            lines.append("      <system-out>\(output.map(escaped).joined(separator: "\n"))</system-out>")
        }
        return lines + ["    </testcase>"]
    }

    private static func totals(of outcomes: [RequestChain.Outcome]) -> String {
        let count = { (verdict: RequestChain.Outcome.Verdict) in outcomes.count { $0.verdict == verdict } }
        return "tests=\"\(outcomes.count)\" failures=\"\(count(.failed))\" errors=\"\(count(.broken))\" "
            + "skipped=\"\(count(.skipped) + count(.leftOut))\" time=\"\(seconds(outcomes.map(\.duration).reduce(.zero, +)))\""
    }

    private static func seconds(_ duration: Duration) -> String {
        let milliseconds = Int(duration / .milliseconds(1))
        return "\(milliseconds / 1000)." + String(1000 + milliseconds % 1000).dropFirst()
    }

    /// XML has no way to hold most control characters, or U+FFFE and U+FFFF, so they are spelled out.
    private static func escaped(_ text: String) -> String {
        let spelled = text.replacingControls(keepingLineBreaks: false) { "\\u" + $0.hexDigits }
            .replacingScalars("\u{FFFE}", with: "\\uFFFE").replacingScalars("\u{FFFF}", with: "\\uFFFF")
        return Escaping.xml(spelled)
    }
}
