import Libretto

/// Measures generated models beside ones with synthesized `Codable`, under the default parser and encoder.
@main
enum ModelBenchmark {
    static func main() throws {
        let issues = try IssueGenerator.body(count: 1500)
        let page = try FastJSONParser().decode(IssuePage.self, from: issues)
        let events = try FastJSONEncoder().encode(page.items.flatMap(Event.all))
        Report.row("", "decode, plain", "generated", "encode, plain", "generated")
        var ratios = try compare("one issue", IssuePage.self, TrackerPage.self, IssueGenerator.body(count: 1))
        ratios += try compare("issues", IssuePage.self, TrackerPage.self, issues)
        ratios += try compare("tagged events", [Event].self, [TrackerEvent].self, events)
        print()
        Report.target("Generated over plain, speed, slowest", ratios.min() ?? 0, atLeast: 0.8)
    }

    /// Prints a row, and gives the generated type's speed over the plain one's in decoding and in encoding.
    private static func compare<Plain: Codable, Generated: Codable & Equatable>(
        _ name: String, _: Plain.Type, _: Generated.Type, _ body: Data
    ) throws -> [Double] {
        let parser = FastJSONParser()
        let encoder = FastJSONEncoder()
        let plain = try parser.decode(Plain.self, from: body)
        let generated = try parser.decode(Generated.self, from: body)
        guard try JSONDecoder().decode(Generated.self, from: body) == generated else {
            throw Race.Disagreement(description: "JSONDecoder reads another value from \(name).")
        }
        let encoding = try Race.ofEquals(name, [{ try encoder.encode(plain) }, { try encoder.encode(generated) }])
        let decoding = try Race.medians([
            { withExtendedLifetime(try parser.decode(Plain.self, from: body)) {} },
            { withExtendedLifetime(try parser.decode(Generated.self, from: body)) {} },
        ])
        let ratios = [decoding[0] / decoding[1], encoding[0] / encoding[1]]
        Report.row(
            name, Report.time(decoding[0]), Report.fixed(ratios[0]) + "x", Report.time(encoding[0]),
            Report.fixed(ratios[1]) + "x")
        return ratios
    }
}
