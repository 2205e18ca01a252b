import LibrettoCore
import LibrettoPlumbing

/// Reads the grammar of RFC 9535, and checks the types of its functions.
struct QueryParser {
    private typealias Selector = QuerySegment.Selector
    private typealias Test = QuerySegment.Test
    private typealias Operand = QuerySegment.Operand

    /// A part of a filter, before its place says what it has to be.
    private enum Term {
        case query(QuerySegment.Query)
        case operand(Operand)
        case test(Test)
    }

    /// What makes a query visit one value many times. It is bounded here, so that running one needs no limit.
    private struct Repetition {
        var descents: Int = 0
        var choices: Int = 1
    }

    private static let maxNesting: Int = 32
    private static let maxDescents: Int = 3
    private static let maxChoices: Int = 10_000
    private static let maxInteger: Int64 = 1 << 53 - 1
    private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
        "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t", "/": "/", "\\": "\\",
    ]

    private var reader: ScalarReader
    private let isStrict: Bool
    private var nesting: Int = 0
    private var repetition: Repetition = Repetition()

    init(_ text: String, isStrict: Bool) {
        reader = ScalarReader(text)
        self.isStrict = isStrict
    }

    mutating func wholeQuery() throws(QueryError) -> JSONPath {
        try expect("$")
        let path = try segments()
        guard reader.next == nil else { throw error("expected . or [, with any unusual name written as ['a-b']") }
        return path
    }

    private mutating func segments() throws(QueryError) -> JSONPath {
        var steps: [JSONPath.Step] = []
        while true {
            let end = reader.position
            skipSpace()
            guard reader.isAt(".") || reader.isAt("[") else {
                reader.position = end
                return JSONPath(steps: steps)
            }
            steps.append(try segment())
        }
    }

    private mutating func segment() throws(QueryError) -> JSONPath.Step {
        let start = reader.position
        let descends = reader.take("..")
        if descends { repetition.descents += 1 }
        guard repetition.descents <= Self.maxDescents else {
            throw error("a path may descend with .. at most \(Self.maxDescents) times")
        }
        let hasDot = !descends && reader.take(".")
        let isBracketed = reader.isAt("[") && !(hasDot && isStrict)
        let selectors = try isBracketed ? bracketedSelectors() : [.step(shorthand())]
        if !descends, selectors.count == 1, case .step(let step) = selectors[0] { return step }
        return .segment(QuerySegment(selectors, descends: descends), written: reader.text(from: start))
    }

    private mutating func shorthand() throws(QueryError) -> JSONPath.Step {
        if reader.take("*") { return .wildcard }
        let ends = nesting > 0 ? ".[]()*,=!<>&|" : ".[]()*"
        let name = reader.take { [isStrict] scalar in
            guard scalar.isASCII else { return true }
            if isStrict { return UInt8(scalar.value).isAlphanumeric || scalar == "_" }
            return scalar > " " && !ends.unicodeScalars.contains(scalar)
        }
        guard let first = name.utf8.first, !(isStrict && first.isDigit) else {
            throw error("expected a name, with any unusual one written as ['a-b']")
        }
        return .key(name)
    }

    private mutating func bracketedSelectors() throws(QueryError) -> [Selector] {
        try expect("[")
        var selectors: [Selector] = []
        repeat {
            skipSpace()
            selectors.append(try selector())
        } while take(",")
        try expect("]")
        // Different names and indices select different values.
        let isPlain = selectors.allSatisfy { if case .step(let step) = $0 { step.isSingular } else { false } }
        if !isPlain || Set(selectors).count < selectors.count { repetition.choices *= selectors.count }
        guard repetition.choices <= Self.maxChoices else {
            throw error("its unions could select one value more than \(Self.maxChoices) times")
        }
        return selectors
    }

    private mutating func selector() throws(QueryError) -> Selector {
        if let name = try string() { return .step(.member(name)) }
        if reader.take("*") { return .step(.wildcard) }
        if reader.take("?") { return .filter(try test(of: disjunction())) }
        let start = try integer()
        guard take(":") else {
            guard let start else { throw error("expected a quoted name, an index, a slice, * or ?") }
            return .step(.index(start))
        }
        let end = try integer()
        let stride = take(":") ? try integer() : nil
        return .slice(start: start, end: end, stride: stride ?? 1)
    }

    private mutating func integer() throws(QueryError) -> Int? {
        skipSpace()
        let sign = reader.take("-") ? "-" : ""
        let text = sign + reader.takeDigits()
        if text.isEmpty { return nil }
        guard let value = Int64(text), String(value) == text, value.magnitude <= Self.maxInteger else {
            throw error("expected a whole number below 2⁵³, with no leading zero")
        }
        return Int(clamping: value)
    }

    private mutating func string() throws(QueryError) -> String? {
        guard let quote = reader.next, quote == "'" || quote == "\"" else { return nil }
        reader.position += 1
        var text = String.UnicodeScalarView()
        while let scalar = reader.take(), scalar >= " " {
            if scalar == quote { return String(text) }
            text.append(scalar == "\\" ? try escaped(in: quote) : scalar)
        }
        throw error("expected the closing \(quote)")
    }

    private mutating func escaped(in quote: Unicode.Scalar) throws(QueryError) -> Unicode.Scalar {
        let mark = reader.take()
        if mark == quote { return quote }
        let scalar = mark == "u" ? reader.takeUTF16Escape().flatMap(Unicode.Scalar.init) : Self.escapes[mark ?? " "]
        guard let scalar else { throw error("this is no escape. A backslash is written twice") }
        return scalar
    }

    private mutating func disjunction() throws(QueryError) -> Term {
        nesting += 1
        defer { nesting -= 1 }
        guard nesting <= Self.maxNesting else { throw error("it is nested more than \(Self.maxNesting) deep") }
        var terms = [try conjunction()]
        while take("||") { terms.append(try conjunction()) }
        return terms.count == 1 ? terms[0] : .test(.any(try terms.map(test)))
    }

    private mutating func conjunction() throws(QueryError) -> Term {
        var terms = [try comparison()]
        while take("&&") { terms.append(try comparison()) }
        return terms.count == 1 ? terms[0] : .test(.all(try terms.map(test)))
    }

    private mutating func comparison() throws(QueryError) -> Term {
        if take("!") { return .test(.not(try test(of: term()))) }
        let first = try term()
        guard let sign = ["==", "!=", "<=", ">=", "<", ">"].first(where: { take($0) }) else { return first }
        let left = try operand(of: first)
        let right = try operand(of: term())
        let less: Test = sign.hasPrefix("<") ? .less(left, right) : .less(right, left)
        switch sign {
        case "==": return .test(.equal(left, right))
        case "!=": return .test(.not(.equal(left, right)))
        case "<", ">": return .test(less)
        default: return .test(.any([less, .equal(left, right)]))
        }
    }

    private mutating func term() throws(QueryError) -> Term {
        if take("(") {
            let inner = try test(of: disjunction())
            try expect(")")
            return .test(inner)
        }
        if let text = try string() { return .operand(.literal(JSON(text).text())) }
        let isFromRoot = reader.take("$")
        if isFromRoot || reader.take("@") {
            let outer = repetition
            defer { repetition = outer }
            return .query(QuerySegment.Query(try segments(), isFromRoot: isFromRoot))
        }
        let word = reader.take { $0.isASCII && (UInt8($0.value).isAlphanumeric || "_+-.".unicodeScalars.contains($0)) }
        if reader.take("(") { return try call(word) }
        guard (try? JSON(parsing: word)) != nil else {
            throw error("expected @, $, a function, a number, a quoted text, true, false or null")
        }
        return .operand(.literal(word))
    }

    private mutating func call(_ name: String) throws(QueryError) -> Term {
        var arguments = [try disjunction()]
        while take(",") { arguments.append(try disjunction()) }
        try expect(")")
        switch (name, arguments.count, arguments[0]) {
        case ("length", 1, let argument): return .operand(.length(try operand(of: argument)))
        case ("count", 1, .query(let query)): return .operand(.count(query))
        case ("value", 1, .query(let query)): return .operand(.value(query))
        case ("match", 2, let subject), ("search", 2, let subject):
            let pattern = try operand(of: arguments[1])
            if !isStrict { try checkIsPattern(pattern) }
            return .test(.matches(try operand(of: subject), pattern: pattern, isWhole: name == "match"))
        default:
            throw error("the functions are length(value), count(path), value(path), match(a, b) and search(a, b)")
        }
    }

    /// By the RFC, what is no pattern matches nothing, and a check for absence would always pass.
    private func checkIsPattern(_ operand: Operand) throws(QueryError) {
        guard case .literal(let literal) = operand, let text = (try? JSON(parsing: literal))?.string else { return }
        do { _ = try TextPattern(text, dialect: .interoperable) } catch {
            throw self.error("the pattern is not one of RFC 9485, since \(error.reason)")
        }
    }

    private func test(of term: Term) throws(QueryError) -> Test {
        switch term {
        case .test(let test): return test
        case .query(let query): return .exists(query)
        case .operand: throw error("expected a comparison, such as == or <")
        }
    }

    private func operand(of term: Term) throws(QueryError) -> Operand {
        switch term {
        case .operand(let operand): return operand
        case .query(let query) where query.path.isSingular: return .value(query)
        default: throw error("only a single value can be compared or measured")
        }
    }

    private mutating func skipSpace() { reader.take(while: " \t\n\r".unicodeScalars.contains) }

    /// Moves past any space, and past `mark` if that comes next.
    private mutating func take(_ mark: String) -> Bool {
        skipSpace()
        return reader.take(mark)
    }

    private mutating func expect(_ mark: String) throws(QueryError) {
        guard reader.take(mark) else { throw error("expected \(mark)") }
    }

    private func error(_ problem: String) -> QueryError {
        QueryError(description: "It is not valid JSONPath at character \(reader.position + 1): \(problem).")
    }
}
