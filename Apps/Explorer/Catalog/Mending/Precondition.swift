/// What a part of a description has to be like for an action to apply. It becomes a filter in the action's target, so
/// that an overlay never writes over what the vendor has changed since.
struct Precondition {
    private struct Test {
        let steps: [JSONPath.Step]
        /// Whether the steps start at the root, and not at the part.
        var isFromRoot: Bool = false
        /// The test, given the query for those steps.
        let written: (String) -> String
    }

    /// The keywords that hold parts by name.
    private static let containers: Set<String> = ["properties", "content", "responses", "schemas"]

    private var tests: [Test] = []

    var testCount: Int { tests.count }

    /// Asks for this value. JSONPath has no literal for a list or an object, so those are spelled out.
    mutating func expect(_ value: JSON, at steps: [JSONPath.Step], isFromRoot: Bool = false) {
        guard value.kind == .array || value.kind == .object else {
            return tests.append(Test(steps: steps, isFromRoot: isFromRoot) { "\($0) == \(value.text())" })
        }
        tests.append(Test(steps: steps, isFromRoot: isFromRoot) { "length(\($0)) == \(value.count)" })
        for (index, element) in value.elements.enumerated() {
            expect(element, at: steps + [.index(index)], isFromRoot: isFromRoot)
        }
        for (key, member) in value.members { expect(member, at: steps + [.member(key)], isFromRoot: isFromRoot) }
    }

    /// Asks that an update would still add just what it adds to `old`.
    mutating func expectRoom(for update: JSON, in old: JSON, at steps: [JSONPath.Step] = []) {
        if !old.exists {
            tests.append(Test(steps: steps) { "!" + $0 })
        } else if update.kind == .object, old.kind == .object {
            for (key, member) in update.members { expectRoom(for: member, in: old[key], at: steps + [.member(key)]) }
        } else if update.elements.contains(where: { $0.kind == .object }) {
            // An alternative that the vendor adds may be this very one.
            tests.append(Test(steps: steps) { "length(\($0)) == \(old.count)" })
        } else if update.kind == .array {
            tests.append(Test(steps: steps) { $0 })
        } else {
            expect(old, at: steps)
        }
    }

    /// The path of `part`, which selects nothing unless the tests hold.
    ///
    /// A filter cannot ask for a member's name, so among `properties` it would pick all that look alike. It stands in
    /// the place of that keyword instead, and the name follows it.
    func path(of part: JSON, in root: JSON) throws -> JSONPath {
        let steps = part.exactPath.steps
        guard !tests.isEmpty, !steps.isEmpty else { return JSONPath(steps: steps) }
        let level = Self.filterLevel(in: steps)
        let above = JSONPath(steps: Array(steps[..<level]))
        let below = Array(steps[(level + 1)...])
        var clauses = tests.map { test in
            test.written(test.isFromRoot ? "$" + Self.spelling(test.steps) : "@" + Self.spelling(below + test.steps))
        }
        let lookalikes = root[path: above].values.count { $0[path: JSONPath(steps: below)].exists }
        if lookalikes > 1 { clauses.append("@ == $" + Self.spelling(Array(steps[...level]))) }
        let query = above.query + "[?" + clauses.joined(separator: " && ") + "]" + Self.spelling(below)
        return try JSONPath(query: query, isStrict: true)
    }

    private static func filterLevel(in steps: [JSONPath.Step]) -> Int {
        let levels = steps.indices.dropFirst().dropLast()
        return levels.last { containers.contains(steps[$0].text) && !containers.contains(steps[$0 - 1].text) } ?? 0
    }

    private static func spelling(_ steps: [JSONPath.Step]) -> String {
        String(JSONPath(steps: steps).query.dropFirst())
    }
}
