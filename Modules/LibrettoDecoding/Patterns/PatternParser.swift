import LibrettoPlumbing

/// A regular expression, as it is written.
indirect enum PatternTree {
    /// What has to hold between two characters.
    enum Boundary { case start, end, word, notWord }

    case scalar(ScalarClass)
    case sequence([PatternTree])
    case choice([PatternTree])
    case repeated(PatternTree, least: Int, most: Int?)
    case boundary(Boundary)
    case look(PatternTree, isAhead: Bool, isNegated: Bool)
}

/// Reads the regular expressions of ECMA-262, less back references and flags.
struct PatternParser {
    private typealias Refusal = TextPattern.Refusal

    private static let maxNesting: Int = 64
    private static let controls: [Unicode.Scalar: UInt32] = [
        "0": 0, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13,
    ]
    /// `\A`, `\z` and `\Z` are not ECMA-262's, but descriptions that come from Ruby and Python have them.
    private static let boundaries: [(mark: String, boundary: PatternTree.Boundary)] = [
        ("^", .start), ("$", .end), ("\\b", .word), ("\\B", .notWord), ("\\A", .start), ("\\z", .end), ("\\Z", .end),
    ]

    private var reader: ScalarReader
    private let dialect: TextPattern.Dialect
    private var nesting: Int = 0

    init(_ text: String, dialect: TextPattern.Dialect) {
        reader = ScalarReader(text)
        self.dialect = dialect
    }

    mutating func wholePattern() throws(TextPattern.Refusal) -> PatternTree {
        let tree = try choice()
        guard reader.next == nil else { throw Refusal("it has a ) with no (") }
        return tree
    }

    private mutating func choice() throws(Refusal) -> PatternTree {
        var options: [PatternTree] = []
        repeat {
            var parts: [PatternTree] = []
            while let next = reader.next, next != "|", next != ")" { parts.append(try repetition()) }
            options.append(.sequence(parts))
        } while reader.take("|")
        return options.count == 1 ? options[0] : .choice(options)
    }

    private mutating func repetition() throws(Refusal) -> PatternTree {
        guard takeQuantifier() == nil else { throw Refusal("it repeats nothing") }
        let atom = try atom()
        guard let (least, most) = takeQuantifier() else { return atom }
        guard least <= most ?? least else { throw Refusal("a count is out of order") }
        // Whether a text matches does not depend on greed.
        _ = reader.take("?")
        return .repeated(atom, least: least, most: most)
    }

    private mutating func takeQuantifier() -> (least: Int, most: Int?)? {
        if reader.take("*") { return (0, nil) }
        if reader.take("+") { return (1, nil) }
        if reader.take("?") { return (0, 1) }
        var after = reader
        guard after.take("{"), let least = Int(after.takeDigits()) else { return nil }
        let most = after.take(",") ? Int(after.takeDigits()) : least
        guard after.take("}") else { return nil }
        reader = after
        return (least, most)
    }

    private mutating func atom() throws(Refusal) -> PatternTree {
        if let found = Self.boundaries.first(where: { reader.take($0.mark) }) { return .boundary(found.boundary) }
        if reader.take("(") { return try group() }
        if reader.take("[") { return .scalar(try bracketed()) }
        if reader.take(".") {
            return .scalar(ScalarClass(anyOf: dialect == .ecma ? "\n\r\u{2028}\u{2029}" : "\n\r", isNegated: true))
        }
        return .scalar(ScalarClass([try member()]))
    }

    private mutating func group() throws(Refusal) -> PatternTree {
        nesting += 1
        defer { nesting -= 1 }
        guard nesting <= Self.maxNesting else { throw Refusal("it is nested more than \(Self.maxNesting) deep") }
        let look = ["?=", "?!", "?<=", "?<!"].first { reader.take($0) }
        if look == nil, reader.take("?<") || reader.take("?P<") {
            reader.take { $0 != ">" }
            _ = reader.take()
        } else if look == nil, !reader.take("?:"), reader.isAt("?") {
            throw Refusal("it has flags, or a kind of group that ECMA-262 lacks")
        }
        let inner = try choice()
        guard reader.take(")") else { throw Refusal("it has a ( with no )") }
        return look.map { .look(inner, isAhead: !$0.contains("<"), isNegated: $0.hasSuffix("!")) } ?? inner
    }

    private mutating func bracketed() throws(Refusal) -> ScalarClass {
        let isNegated = reader.take("^")
        var members: [ScalarClass.Member] = []
        while !reader.take("]") {
            guard !reader.isAt("[:") else { throw Refusal("it has a POSIX class") }
            let first = try member()
            guard case .range(let low) = first, !reader.isAt("-]"), reader.take("-") else {
                members.append(first)
                continue
            }
            let last = try member()
            guard case .range(let high) = last else {
                members += [first, .nested(ScalarClass(anyOf: "-")), last]
                continue
            }
            guard low.lowerBound <= high.lowerBound else { throw Refusal("a range is out of order") }
            members.append(.range(low.lowerBound...high.lowerBound))
        }
        return ScalarClass(members, isNegated: isNegated)
    }

    /// One character, or the class that an escape names.
    private mutating func member() throws(Refusal) -> ScalarClass.Member {
        let isEscaped = reader.take("\\")
        guard let scalar = reader.take() else { throw Refusal("it ends too soon") }
        guard isEscaped, scalar.isASCII, UInt8(scalar.value).isAlphanumeric else {
            return .range(scalar.value...scalar.value)
        }
        if let named = ScalarClass(escape: scalar) { return .nested(named) }
        if scalar == "p" || scalar == "P", let name = takeBraced(),
            let named = ScalarClass(property: name, isNegated: scalar == "P")
        {
            return .nested(named)
        }
        guard let code = code(after: scalar) else {
            let isReference = scalar == "k" || UInt8(scalar.value).isDigit
            throw Refusal(isReference ? "it has a back reference" : "its \\\(scalar) is not understood")
        }
        return .range(code...code)
    }

    private mutating func code(after mark: Unicode.Scalar) -> UInt32? {
        switch mark {
        case "x": reader.takeHex(count: 2)
        case "u": takeBraced().flatMap { UInt32($0, radix: 16) } ?? reader.takeUTF16Escape()
        case "c": reader.take().map { $0.value % 32 }
        default: Self.controls[mark]
        }
    }

    private mutating func takeBraced() -> String? {
        guard reader.take("{") else { return nil }
        let text = reader.take { $0 != "}" }
        return reader.take("}") ? text : nil
    }
}
