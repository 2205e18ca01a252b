/// A path in which each interpolated value becomes exactly one escaped segment: `"repos/\(owner)/\(name)"`.
///
/// Literal text keeps its slashes, its query and its escapes.
public struct RoutePath: Hashable, Sendable, ExpressibleByStringInterpolation, CustomStringConvertible {
    /// The path as it goes on the wire.
    public private(set) var description = ""
    /// Why the path cannot be sent. Interpolation cannot throw, so the client reports it.
    private(set) var problem: String?
    private var isInQuery = false

    /// A path from text that is already in its final shape.
    public init(_ literal: String) { append(literal: literal) }
    public init(stringLiteral literal: String) { self.init(literal) }
    public init(stringInterpolation: StringInterpolation) { self = stringInterpolation.path }

    private mutating func append(literal: String) {
        description += PercentEncoding.repair(literal)
        isInQuery = isInQuery || literal.utf8.contains(UInt8(ascii: "?"))
    }

    private mutating func append(value: String) {
        if !isInQuery, value.isEmpty || value == "." || value == ".." {
            let what = value.isEmpty ? "empty" : "\"\(value)\""
            problem = problem ?? "A value in the path is \(what), which would address another resource."
        }
        description += PercentEncoding.escape(value)
    }

    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var path = RoutePath("")

        public init(literalCapacity: Int, interpolationCount: Int) {}

        public mutating func appendLiteral(_ literal: String) { path.append(literal: literal) }

        /// Adds a value as one segment. An optional does not compile, since `nil` has no place in a path.
        public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            path.append(value: value.description)
        }

        /// Adds an enum's raw value as one segment.
        @_disfavoredOverload
        public mutating func appendInterpolation<Value: RawRepresentable>(_ value: Value)
        where Value.RawValue: CustomStringConvertible {
            path.append(value: value.rawValue.description)
        }

        /// Adds another path as it stands.
        public mutating func appendInterpolation(_ other: RoutePath) {
            path.append(literal: other.description)
            path.problem = path.problem ?? other.problem
        }

        /// Adds a value that spans segments, such as a file's path. Its slashes stay and all else is escaped.
        public mutating func appendInterpolation(segments value: String) {
            for (index, segment) in value.pieces(between: "/").enumerated() {
                if index > 0 { path.append(literal: "/") }
                path.append(value: segment)
            }
        }
    }
}

/// What a route's `path` may be.
public protocol RoutePathConvertible {
    /// The value as a path.
    var routePath: RoutePath { get }
}

extension RoutePath: RoutePathConvertible {
    public var routePath: RoutePath { self }
}

extension String: RoutePathConvertible {
    public var routePath: RoutePath { RoutePath(self) }
}
