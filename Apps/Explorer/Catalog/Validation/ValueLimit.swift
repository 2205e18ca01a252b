/// A keyword that tests one value by itself, such as `maximum` or `pattern`.
final class ValueLimit {
    private enum Test {
        case bound(JSON, isUpper: Bool, isExclusive: Bool)
        case multiple(JSON)
        case size(Int, isUpper: Bool)
        case pattern(SchemaPattern)
        case unique
        case dependency(of: String, on: [String])
    }

    let keyword: String
    /// The only kind of value that it says anything about.
    let kind: JSON.Kind
    /// What is wrong with a value that fails it.
    let message: String
    private let test: Test

    private init(keyword: String, kind: JSON.Kind, message: String, test: Test) {
        self.keyword = keyword
        self.kind = kind
        self.message = message
        self.test = test
    }

    static func all(in schema: JSON) -> [ValueLimit] {
        schema.members.flatMap { keyword, value -> [ValueLimit] in
            func limit(_ kind: JSON.Kind, _ message: String, _ test: Test) -> [ValueLimit] {
                [ValueLimit(keyword: keyword, kind: kind, message: message, test: test)]
            }
            let isUpper = keyword.hasPrefix("max") || keyword == "exclusiveMaximum"
            let side = isUpper ? "more" : "fewer"
            switch (keyword, value.kind) {
            case ("minimum", .number), ("maximum", .number), ("exclusiveMinimum", .number),
                ("exclusiveMaximum", .number):
                // Before OpenAPI 3.1, a flag beside the bound made it exclusive.
                let flag = schema[isUpper ? "exclusiveMaximum" : "exclusiveMinimum"]
                let isExclusive = keyword.hasPrefix("exclusive") || flag.isTrue
                let direction = isUpper == isExclusive ? "below" : "above"
                let message = "is \(isExclusive ? "not " : "")\(direction) \(value)"
                return limit(.number, message, .bound(value, isUpper: isUpper, isExclusive: isExclusive))
            case ("multipleOf", .number): return limit(.number, "is not a multiple of \(value)", .multiple(value))
            case ("minLength", .number), ("maxLength", .number):
                return limit(.string, "has \(side) than \(value) characters", .size(value.size, isUpper: isUpper))
            case ("minItems", .number), ("maxItems", .number):
                return limit(.array, "has \(side) than \(value) items", .size(value.size, isUpper: isUpper))
            case ("minProperties", .number), ("maxProperties", .number):
                return limit(.object, "has \(side) than \(value) members", .size(value.size, isUpper: isUpper))
            case ("pattern", .string):
                let pattern = SchemaPattern(value.typedText)
                return limit(.string, "does not match \(pattern.source.prefix(80))", .pattern(pattern))
            case ("uniqueItems", _) where value.isTrue: return limit(.array, "has an item twice", .unique)
            case ("dependentRequired", .object), ("dependencies", .object):
                return value.members.filter { $0.value.kind == .array }.flatMap { name, needed in
                    let message = "has \(name), and so needs \(needed.texts.listed())"
                    return limit(.object, message, .dependency(of: name, on: needed.texts))
                }
            default: return []
            }
        }
    }

    func holds(for value: JSON) throws(Uncheckable) -> Bool {
        switch test {
        case .bound(let bound, let isUpper, let isExclusive):
            if isExclusive { return isUpper ? value.isNumber(below: bound) : bound.isNumber(below: value) }
            return isUpper ? !bound.isNumber(below: value) : !value.isNumber(below: bound)
        case .multiple(let divisor):
            guard let holds = value.isMultiple(of: divisor) else {
                throw Uncheckable(reason: "its multipleOf is zero, or has more than 18 digits")
            }
            return holds
        case .size(let limit, let isUpper):
            let size = value.characterCount ?? value.count
            return isUpper ? size <= limit : size >= limit
        case .pattern(let pattern): return try pattern.matches(value)
        case .unique: return Set(value.elements.map(DeeplyHashed.init)).count == value.count
        case .dependency(let name, let needed):
            return value.value(forKey: name) == nil || needed.allSatisfy { value.value(forKey: $0) != nil }
        }
    }
}

/// Why a keyword says neither yes nor no.
struct Uncheckable: Error {
    let reason: String
}

/// `JSON` hashes only its top, so a set of records that differ further down would take quadratic time.
private struct DeeplyHashed: Hashable {
    let json: JSON

    func hash(into hasher: inout Hasher) {
        var sum = 0
        var pending = [(value: json, place: 0)]
        while let (value, place) = pending.popLast() {
            if value.count == 0 { sum &+= Self.mix(place, value) }
            pending += value.elements.enumerated().map { ($1, Self.mix(place, $0)) }
            pending += value.members.map { ($1, Self.mix(place, $0)) }
        }
        hasher.combine(sum)
    }

    private static func mix(_ place: Int, _ step: some Hashable) -> Int {
        var hasher = Hasher()
        hasher.combine(place)
        hasher.combine(step)
        return hasher.finalize()
    }
}

extension JSON {
    /// A count that a keyword gives. No value is as large as one that does not fit.
    var size: Int { int ?? .max }
}
