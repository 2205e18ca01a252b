import LibrettoCore
import LibrettoPlumbing

/// Why a text is no JSONPath query.
package struct QueryError: Error, CustomStringConvertible {
    /// What is wrong, and at which character.
    package let description: String
}

extension JSONPath {
    /// Reads a query by RFC 9535.
    /// - Parameter isStrict: Without it, a name after a dot may be any word, as in `$.items.0.first-name`, and a dot
    ///   may stand before a bracket, and a pattern that is not valid is an error.
    package init(query text: String, isStrict: Bool = false) throws(QueryError) {
        var parser = QueryParser(text, isStrict: isStrict)
        self = try parser.wholeQuery()
    }

    /// Whether a text is meant as a query. `$ref` and `$values` are dotted paths.
    package static func isQuery(_ text: some StringProtocol) -> Bool {
        text == "$" || text.utf8.starts(with: "$.".utf8) || text.utf8.starts(with: "$[".utf8)
    }

    /// The start of `text` up to one of the `ends` that is in no brackets, where a query may have anything.
    package static func prefix(of text: Substring, endingAt ends: (Character) -> Bool) -> Substring {
        var depth = 0
        var quote: Character?
        var isEscaped = false
        return text.prefix { character in
            if isEscaped {
                isEscaped = false
            } else if quote != nil {
                isEscaped = character == "\\"
                if character == quote { quote = nil }
            } else if character == "[" {
                depth += 1
            } else if depth == 0 {
                return !ends(character)
            } else if character == "]" {
                depth -= 1
            } else if character == "'" || character == "\"" {
                quote = character
            }
            return true
        }
    }

    /// The path as a query, such as `$.items[0]["a.b"]`.
    public var query: String { "$" + steps.map(Self.spelling).joined() }

    private static func spelling(of step: Step) -> String {
        guard step.segment == nil else { return step.text }
        guard let key = step.key else { return "[\(step.text)]" }
        let isWord = key.utf8.first?.isDigit == false && key.utf8.allSatisfy { $0.isAlphanumeric || $0 == 0x5F }
        let mayBeIndex = step.isLooseKey && JSON.index(key) != nil
        return isWord || mayBeIndex ? "." + key : "[\(JSON(key).text())]"
    }
}

extension JSON {
    /// Every value that `path` selects, in the order of RFC 9535.
    package func values(at path: JSONPath) -> [JSON] {
        var evaluator = QueryEvaluator(root: self)
        return evaluator.select(path, from: self)
    }

    /// What a singular path names, or else an array of all that the path selects.
    package func selection(at path: JSONPath) -> JSON { path.isSingular ? self[path: path] : JSON(values(at: path)) }
}
