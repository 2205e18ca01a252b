/// A regular expression that never backtracks, so its time is linear in the text. `Regex` can take exponential time.
///
/// It follows every way through the pattern at once. What a lookaround says at each place is worked out beforehand, in
/// one pass of its own.
package final class TextPattern {
    /// They differ in what a dot matches.
    package enum Dialect {
        /// ECMA-262, as JSON Schema has it.
        case ecma
        /// RFC 9485, as JSONPath has it.
        case interoperable
    }

    /// Why a pattern cannot be used.
    package struct Refusal: Error {
        /// A clause, such as "it has a back reference".
        package let reason: String

        init(_ reason: String) { self.reason = reason }
    }

    /// Each but the last names the state that follows.
    private enum State {
        case scalar(classIndex: Int, Int)
        case fork(Int, Int)
        case boundary(PatternTree.Boundary, Int)
        case look(index: Int, isNegated: Bool, Int)
        case done
    }

    /// What a run is given.
    private struct Subject {
        let scalars: [Unicode.Scalar]
        /// For each lookaround, whether it matches at each place.
        var looks: [[Bool]] = []
        /// How many more states may be visited.
        var budget: Int
    }

    private static let maxSize: Int = 300_000
    private static let maxLooks: Int = 64
    private static let maxTabledStates: Int = 2000

    private var states: [State] = [.done]
    private var classes: [ScalarClass] = []
    private var looks: [(start: Int, isAhead: Bool)] = []
    private var start: Int = 0
    private var size: Int = 0
    /// For each state, the turn in which it was last reached.
    private var reached: [Int] = []
    private var turn: Int = 0
    /// `nil` if a step depends on more than its character, or there are too many states.
    private var table: SearchTable? = SearchTable()

    package init(_ text: String, dialect: Dialect) throws(Refusal) {
        var parser = PatternParser(text, dialect: dialect)
        start = try compile(parser.wholePattern(), then: 0, isReversed: false)
        reached = Array(repeating: 0, count: states.count)
        if !looks.isEmpty || states.count > Self.maxTabledStates { table = nil }
    }

    /// Whether the pattern is found in a JSON string or, with `isWhole`, spans it.
    /// - Returns: `nil` if that takes more than `effort` steps for each character.
    package func matches(string: JSON, isWhole: Bool = false, effort: Int? = nil) -> Bool? {
        string.read { node, source in
            guard node.tag == .string else { return false }
            return node.withUTF8(in: source) { matches($0, isWhole: isWhole, effort: effort) }
        }
    }

    private func matches(_ bytes: Bytes, isWhole: Bool, effort: Int?) -> Bool? {
        if !isWhole, let isFound = table?.search(bytes, step: step) { return isFound }
        let scalars = Array(String(decoding: bytes, as: UTF8.self).unicodeScalars)
        var subject = Subject(scalars: scalars, budget: effort.map { $0 * (scalars.count + 1) + states.count } ?? .max)
        for look in looks {
            subject.looks.append(run(from: look.start, over: &subject, isReversed: look.isAhead, restarts: true))
        }
        let ends = run(from: start, over: &subject, isReversed: false, restarts: !isWhole)
        guard subject.budget > 0 else { return nil }
        return isWhole ? ends[scalars.count] : ends.contains(true)
    }

    /// Adds the states of `tree`, which lead on to `next`, and gives the first.
    private func compile(_ tree: PatternTree, then next: Int, isReversed: Bool) throws(Refusal) -> Int {
        size += 1
        guard size <= Self.maxSize, looks.count <= Self.maxLooks else { throw Refusal("it is too large") }
        switch tree {
        case .scalar(let accepted):
            classes.append(accepted)
            return add(.scalar(classIndex: classes.count - 1, next))
        case .boundary(let boundary):
            if boundary == .word || boundary == .notWord { table = nil }
            return add(.boundary(boundary, next))
        case .sequence(let parts):
            var first = next
            for part in isReversed ? parts : parts.reversed() {
                first = try compile(part, then: first, isReversed: isReversed)
            }
            return first
        case .choice(let options):
            var first = try compile(options[0], then: next, isReversed: isReversed)
            for option in options.dropFirst() {
                first = add(.fork(first, try compile(option, then: next, isReversed: isReversed)))
            }
            return first
        case .look(let inner, let isAhead, let isNegated):
            let first = try compile(inner, then: 0, isReversed: isAhead)
            looks.append((first, isAhead))
            return add(.look(index: looks.count - 1, isNegated: isNegated, next))
        case .repeated(let inner, let least, let most):
            var first = next
            if most == nil {
                first = add(.done)
                let body = try compile(inner, then: first, isReversed: isReversed)
                states[first] = .fork(body, next)
            }
            for _ in least..<(most ?? least) {
                first = add(.fork(try compile(inner, then: first, isReversed: isReversed), next))
            }
            for _ in 0..<least { first = try compile(inner, then: first, isReversed: isReversed) }
            return first
        }
    }

    private func add(_ state: State) -> Int {
        states.append(state)
        return states.count - 1
    }

    /// For each place in the text, whether a match ends there. With `restarts`, one may begin anywhere.
    private func run(from start: Int, over subject: inout Subject, isReversed: Bool, restarts: Bool) -> [Bool] {
        let count = subject.scalars.count
        var ends = Array(repeating: false, count: count + 1)
        var current: [Int] = []
        for offset in 0...count where subject.budget > 0 {
            let place = isReversed ? count - offset : offset
            let scalar = offset < count ? subject.scalars[isReversed ? place - 1 : place] : nil
            if restarts || offset == 0 { current.append(start) }
            ends[place] = advance(&current, over: scalar, at: place, in: &subject)
        }
        return ends
    }

    /// Replaces `current` with the states that follow it once `scalar` is read. Says whether a match ends before that.
    private func advance(_ current: inout [Int], over scalar: Unicode.Scalar?, at place: Int, in subject: inout Subject)
        -> Bool
    {
        var following: [Int] = []
        var isDone = false
        turn += 1
        while let index = current.popLast() {
            guard reached[index] != turn else { continue }
            reached[index] = turn
            subject.budget -= 1
            switch states[index] {
            case .scalar(let classIndex, let next):
                if let scalar, classes[classIndex].contains(scalar) { following.append(next) }
            case .fork(let first, let second):
                current.append(first)
                current.append(second)
            case .boundary(let boundary, let next):
                if Self.holds(boundary, at: place, in: subject.scalars) { current.append(next) }
            case .look(let look, let isNegated, let next):
                if subject.looks[look][place] != isNegated { current.append(next) }
            case .done: isDone = true
            }
        }
        current = following
        return isDone
    }

    /// A step of a search, for `SearchTable` to remember. The pattern asks only whether it is at the start or the end.
    private func step(from states: [Int], over scalar: Unicode.Scalar?, isAtStart: Bool) -> [Int]? {
        var subject = Subject(scalars: (isAtStart ? [] : [" "]) + [scalar].compactMap { $0 }, budget: .max)
        var current = states + [start]
        return advance(&current, over: scalar, at: isAtStart ? 0 : 1, in: &subject) ? nil : Set(current).sorted()
    }

    private static func holds(_ boundary: PatternTree.Boundary, at place: Int, in scalars: [Unicode.Scalar]) -> Bool {
        func isWord(_ index: Int) -> Bool {
            scalars.indices.contains(index) && ScalarClass.word.contains(scalars[index])
        }
        return switch boundary {
        case .start: place == 0
        case .end: place == scalars.count
        case .word: isWord(place - 1) != isWord(place)
        case .notWord: isWord(place - 1) == isWord(place)
        }
    }
}
