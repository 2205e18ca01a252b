/// A segment of an RFC 9535 query that is more than one name, index or wildcard.
package struct QuerySegment: Hashable, Sendable {
    /// A way to choose among a value's children.
    package enum Selector: Hashable, Sendable {
        /// A name, an index or the wildcard.
        case step(JSONPath.Step)
        case slice(start: Int?, end: Int?, stride: Int)
        case filter(Test)
    }

    /// What a filter asks of each child.
    package indirect enum Test: Hashable, Sendable {
        case any([Test])
        case all([Test])
        case not(Test)
        case exists(Query)
        case equal(Operand, Operand)
        case less(Operand, Operand)
        case matches(Operand, pattern: Operand, isWhole: Bool)
    }

    /// One value, or none.
    package indirect enum Operand: Hashable, Sendable {
        /// As JSON text.
        case literal(String)
        /// What the query selects, if that is exactly one value.
        case value(Query)
        case count(Query)
        case length(Operand)
    }

    /// A path inside a filter.
    package struct Query: Hashable, Sendable {
        package let path: JSONPath
        /// Whether it starts at `$`, and not at `@`.
        package let isFromRoot: Bool

        package init(_ path: JSONPath, isFromRoot: Bool) {
            self.path = path
            self.isFromRoot = isFromRoot
        }
    }

    package let selectors: [Selector]
    /// Whether the selectors also apply at every depth below the value.
    package let descends: Bool

    package init(_ selectors: [Selector], descends: Bool) {
        self.selectors = selectors
        self.descends = descends
    }
}
