import LibrettoCore

/// Runs the steps of a path over one document.
struct QueryEvaluator {
    private let root: JSON
    // What is the same for each child that a filter tests.
    private var rootSelections: [JSONPath: [JSON]] = [:]
    private var literals: [String: JSON] = [:]
    private var patterns: [JSON: TextPattern?] = [:]

    init(root: JSON) { self.root = root }

    mutating func select(_ path: JSONPath, from start: JSON) -> [JSON] {
        var current = start.exists ? [start] : []
        for step in path.steps {
            var found: [JSON] = []
            for value in current {
                if let segment = step.segment {
                    apply(segment, to: value, into: &found)
                } else {
                    Self.apply(step, to: value, into: &found)
                }
            }
            current = found
        }
        return current
    }

    private static func apply(_ step: JSONPath.Step, to value: JSON, into found: inout [JSON]) {
        if step == .wildcard {
            found += value.values
        } else if let index = value.index(at: step) {
            if value.elements.indices.contains(index) { found.append(value[index]) }
        } else if let member = value.value(forKey: step.text) {
            found.append(member)
        }
    }

    private mutating func apply(_ segment: QuerySegment, to start: JSON, into found: inout [JSON]) {
        var pending = [start]
        while let value = pending.popLast() {
            for selector in segment.selectors {
                switch selector {
                case .step(let step): Self.apply(step, to: value, into: &found)
                case .slice(let start, let end, let stride):
                    found += Self.indices(from: start, to: end, by: stride, count: value.elements.count).map {
                        value[$0]
                    }
                case .filter(let test): found += value.values.filter { holds(test, for: $0) }
                }
            }
            if segment.descends { pending += value.values.reversed().filter { $0.count > 0 } }
        }
    }

    private static func indices(from start: Int?, to end: Int?, by step: Int, count: Int) -> [Int] {
        guard step != 0 else { return [] }
        let lowest = step > 0 ? 0 : -1
        let highest = count + lowest
        func clamped(_ index: Int) -> Int { min(max(index < 0 ? count + index : index, lowest), highest) }
        let first = start.map(clamped) ?? (step > 0 ? lowest : highest)
        let limit = end.map(clamped) ?? (step > 0 ? highest : lowest)
        return Array(stride(from: first, to: limit, by: step))
    }

    private mutating func holds(_ test: QuerySegment.Test, for current: JSON) -> Bool {
        switch test {
        case .any(let tests): return tests.contains { holds($0, for: current) }
        case .all(let tests): return tests.allSatisfy { holds($0, for: current) }
        case .not(let test): return !holds(test, for: current)
        case .exists(let query): return !select(query, for: current).isEmpty
        case .equal(let left, let right): return value(of: left, for: current) == value(of: right, for: current)
        case .less(let left, let right):
            guard let left = value(of: left, for: current), let right = value(of: right, for: current) else {
                return false
            }
            guard let first = left.string, let second = right.string else { return left.isNumber(below: right) }
            return first.utf8.lexicographicallyPrecedes(second.utf8)
        case .matches(let subject, let pattern, let isWhole):
            guard let text = value(of: subject, for: current), let source = value(of: pattern, for: current)
            else { return false }
            return compiled(source)?.matches(string: text, isWhole: isWhole) ?? false
        }
    }

    private mutating func value(of operand: QuerySegment.Operand, for current: JSON) -> JSON? {
        switch operand {
        case .literal(let text):
            if literals[text] == nil { literals[text] = try? JSON(parsing: text) }
            return literals[text]
        case .value(let query):
            let found = select(query, for: current)
            return found.count == 1 ? found[0] : nil
        case .count(let query): return JSON(select(query, for: current).count)
        case .length(let operand):
            guard let value = value(of: operand, for: current) else { return nil }
            if value.kind == .array || value.kind == .object { return JSON(value.count) }
            return value.characterCount.map { JSON($0) }
        }
    }

    private mutating func select(_ query: QuerySegment.Query, for current: JSON) -> [JSON] {
        guard query.isFromRoot else { return select(query.path, from: current) }
        let found = rootSelections[query.path] ?? select(query.path, from: root)
        rootSelections[query.path] = found
        return found
    }

    /// By the RFC, what is no pattern matches nothing.
    private mutating func compiled(_ source: JSON) -> TextPattern? {
        if let known = patterns[source] { return known }
        let pattern = source.string.flatMap { try? TextPattern($0, dialect: .interoperable) }
        patterns[source] = .some(pattern)
        return pattern
    }
}
