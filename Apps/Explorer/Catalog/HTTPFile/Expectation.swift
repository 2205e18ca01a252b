import LibrettoPlumbing

/// One `# @expect` comment: a subject, a test, and mostly a value, as in `$.name == "Ada"`.
public struct Expectation: Sendable {
    /// Why a reply does not meet it.
    public struct Miss: Sendable {
        /// The value that the subject was compared with, if there is one.
        public let expected: JSON?
        /// The subject's value, which is missing if the reply has none.
        public let found: JSON
        /// Says what was found, where the value would be too much or there is none.
        public let remark: String?
    }

    private enum Subject {
        case status, body
        case header(String)
        case member(JSONPath)
    }

    private enum Test: String {
        case equal = "=="
        case unequal = "!="
        case less = "<"
        case atMost = "<="
        case greater = ">"
        case atLeast = ">="
        case contains, exists
        case isOfType = "is"
    }

    private static let types: [String: JSON.Kind] = [
        "string": .string, "number": .number, "boolean": .bool, "array": .array, "object": .object, "null": .null,
    ]

    /// The number of its line.
    public let line: Int
    /// Its subject and test as they are written, without the value.
    public let claim: String
    /// The value as it is written, which may have variables.
    public let operand: String
    private let subject: Subject
    private let test: Test
    private let isCount: Bool
    private let isNegated: Bool

    init(_ text: String, line: Int) throws(HTTPFileText.Fault) {
        func fault(_ message: String) -> HTTPFileText.Fault { HTTPFileText.Fault(line: line, message: message) }
        var rest = text[...]
        let first = Self.takeWord(from: &rest)
        let name = first == "header" ? String(rest.prefix { !$0.isWhitespace }) : first
        guard !name.containsBytes(of: "{{") else {
            throw fault("\(name): A variable can stand only in a check's value, and not in its path or header name.")
        }
        if first.hasPrefix("$") {
            do { subject = .member(try JSONPath(query: first)) } catch { throw fault("\(first): \(error)") }
        } else if first == "header", !rest.isEmpty {
            subject = .header(Self.takeWord(from: &rest))
        } else if first == "status" || first == "body" {
            subject = first == "status" ? .status : .body
        } else {
            throw fault("A check starts with status, header NAME, body, or a path such as $.items[0].id.")
        }
        isCount = Self.take("count", from: &rest)
        isNegated = Self.take("not", from: &rest)
        let tests: [Test] = [.equal, .unequal, .atMost, .atLeast, .less, .greater, .contains, .exists, .isOfType]
        guard
            let test = tests.first(where: { Self.take($0.rawValue, from: &rest) })
                ?? (isCount || first == "status" ? .equal : nil)
        else { throw fault("A check goes on with ==, !=, <, <=, >, >=, contains, exists, is or count.") }
        self.test = test
        self.line = line
        claim = text[..<rest.startIndex].trimmed
        operand = rest.trimmed
        if let message = problem { throw fault(message) }
    }

    /// Whether it is about the status, so that a 4xx or 5xx may be what is wanted.
    public var isAboutStatus: Bool { if case .status = subject { true } else { false } }

    /// Whether it says what the `errors` of a GraphQL reply are to hold.
    var expectsErrors: Bool {
        guard case .member(let path) = subject else { return false }
        // The reply to a subscription is an array of results.
        return path.steps.prefix(2).lazy.compactMap(\.key).first == "errors" && !isNegated
    }

    /// The header, or the members of the path, by which a value may be known as a secret.
    public var names: [String] {
        switch subject {
        case .header(let name): [name]
        case .member(let path): isCount ? [] : path.steps.compactMap(\.key)
        case .status, .body: []
        }
    }

    /// Whether the value is a word of the check, such as `2xx` or `string`, and no data.
    public var isOperandAWord: Bool { test == .isOfType || test == .exists || (isAboutStatus && !hasVariables) }

    /// `nil` if the reply meets it. `filled` is the operand with its variables' values.
    public func miss(in exchange: Exchanged, filled: String) -> Miss? {
        let expected = (try? JSON(parsing: filled)) ?? JSON(filled)
        if case .member = subject, !exchange.reply.json.exists {
            return Miss(expected: expected, found: .missing, remark: "a body that is not JSON")
        }
        var remark: String?
        if case .body = subject { remark = "a body of \(ByteSize.exact(exchange.reply.body.count))" }
        let misses = values(in: exchange, expected: expected).lazy.compactMap {
            miss(of: $0, expected: expected, text: filled, remark)
        }
        return misses.first
    }

    private func miss(of value: JSON, expected: JSON, text filled: String, _ remark: String?) -> Miss? {
        var found = value
        if isCount, found.kind == .array || found.kind == .object {
            found = JSON(found.count)
        } else if isCount {
            return Miss(expected: expected, found: found, remark: found.exists ? "a value that has no count" : nil)
        }
        // What cannot be compared meets neither a test nor its opposite.
        if let holds = holds(found, expected: expected, text: filled), holds != isNegated { return nil }
        return Miss(expected: isOperandAWord ? nil : expected, found: found, remark: remark)
    }

    private var hasVariables: Bool { !operand.placeholderNames.isEmpty }
    private var isStatusClass: Bool {
        isAboutStatus && ["1xx", "2xx", "3xx", "4xx", "5xx"].contains(operand.lowercased())
    }

    private var problem: String? {
        if test == .exists { return operand.isEmpty && !isCount ? nil : "Nothing follows exists." }
        if operand.isEmpty { return "The check has no value to compare with." }
        if test == .isOfType {
            return Self.types[operand] == nil ? "A type is string, number, boolean, array, object or null." : nil
        }
        if hasVariables || (isStatusClass && (test == .equal || test == .unequal)) { return nil }
        let json = try? JSON(parsing: operand)
        let needsNumber = isCount || isAboutStatus || [.less, .atMost, .greater, .atLeast].contains(test)
        if needsNumber, json?.kind != .number { return "The check needs a number." }
        let isMeantAsJSON = operand.first.map("\"'[{=".contains) ?? false
        return isMeantAsJSON && json == nil ? "The value is not valid JSON. A string has double quotes." : nil
    }

    /// The values of which each has to pass. There is always one, if only a missing one.
    private func values(in exchange: Exchanged, expected: JSON) -> [JSON] {
        switch subject {
        case .status: return [JSON(exchange.status)]
        case .header(let name): return [exchange.reply.headers[name].map { JSON($0) } ?? .missing]
        case .body where exchange.reply.body.isEmpty && test == .exists: return [.missing]
        case .body: return [JSON(String(decoding: exchange.reply.body, as: UTF8.self))]
        case .member(let path):
            let matches = exchange.reply.values(at: path)
            if !path.isSingular, let whole = array(of: matches, expected: expected) { return [whole] }
            return matches.isEmpty ? [.missing] : matches
        }
    }

    /// What a path selects as one array, or `nil` if each value is tested. An array that could never have or be the
    /// expected value is not made, since the opposite test could not fail.
    private func array(of matches: [JSON], expected: JSON) -> JSON? {
        if isCount { return JSON(matches) }
        if test == .contains {
            let areAllObjects = matches.allSatisfy { $0.kind == .object }
            if matches.isEmpty || (areAllObjects && expected.kind != .object) { return nil }
            let candidates = matches.filter { $0.kind != .array || expected.kind == .array }
            return JSON(candidates + matches.flatMap(\.elements))
        }
        let areAllArrays = !matches.isEmpty && matches.allSatisfy { $0.kind == .array }
        let isAboutEach = areAllArrays && !expected.elements.contains { $0.kind == .array }
        return operand.hasPrefix("[") && !isAboutEach ? JSON(matches) : nil
    }

    private func holds(_ found: JSON, expected: JSON, text: String) -> Bool? {
        if test == .exists { return found.exists }
        guard found.exists else { return nil }
        // A header has only text, and a variable without quotes does not say which type it is.
        var comparesText = hasVariables && !operand.hasPrefix("\"")
        if case .member = subject {} else { comparesText = true }
        let isEqual = { (value: JSON) in
            if isStatusClass { return value.typedText.first == operand.first }
            return value == expected || (comparesText && value.string == text)
        }
        switch test {
        case .equal: return isEqual(found)
        case .unequal: return !isEqual(found)
        case .isOfType: return found.kind == Self.types[operand]
        case .contains where found.kind == .array: return found.elements.contains(where: isEqual)
        case .contains: return found.string?.containsBytes(of: expected.string ?? text)
        default:
            let number = comparesText ? found.string.flatMap { try? JSON(parsing: $0) } ?? found : found
            guard let left = number.decimal, let right = expected.decimal else { return nil }
            if left == right { return test == .atMost || test == .atLeast }
            return (left < right) == (test == .less || test == .atMost)
        }
    }

    /// Up to a space or a comparison that is not inside brackets.
    private static func takeWord(from rest: inout Substring) -> String {
        let word = JSONPath.prefix(of: rest) { $0.isWhitespace || "=!<>".contains($0) }
        rest = rest[word.endIndex...].drop(while: \.isWhitespace)
        return String(word)
    }

    private static func take(_ word: String, from rest: inout Substring) -> Bool {
        let after = rest.dropFirst(word.count)
        let runsOn = (word.last?.isLetter ?? false) && (after.first?.isLetter ?? false)
        guard rest.hasPrefix(word), !runsOn else { return false }
        rest = after.drop(while: \.isWhitespace)
        return true
    }
}

extension SavedRequest {
    /// A check's value with its variables filled in. Until `isFinal`, a value that no reply has given has a stand-in.
    /// - Throws: `CallProblems` if a variable has no value.
    public func operand(
        of expectation: Expectation, exchanges: [String: Exchanged], scripted: TemplateVariables, isFinal: Bool
    ) throws -> SpannedText {
        let replied = RepliedValues(checkedReferences, in: exchanges)
        var filler = TemplateFiller(
            variables: variables.overridden(by: scripted).overridden(by: replied.variables), environment: [:])
        let isJSON =
            expectation.operand.first.map("\"[".contains) ?? false || Template(saved: expectation.operand).json != nil
        let filled = filler.fill(Template(saved: expectation.operand), in: isJSON ? .json : .verbatim)
        if let fault = filler.faults.first { throw CallProblems("\(fault)") }
        if isFinal, let name = try replied.awaited(by: filler).first {
            throw CallProblems("The check needs the reply to '\(name)'.")
        }
        return filled
    }

    /// The variables that its checks name.
    public var checkedVariables: [String] {
        variables.names(in: (source?.expectations ?? []).map { Template(saved: $0.operand) })
    }

    /// What its checks take from requests.
    public var checkedReferences: [ReplyReference] { checkedVariables.compactMap(ReplyReference.init) }
}
