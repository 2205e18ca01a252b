/// A generated route. It has an `==` that costs nothing to compile.
public protocol APIRoute: Equatable {}

extension APIRoute {
    /// Compares the properties.
    public static func == (left: Self, right: Self) -> Bool { haveEqualParts(left, right) }
}
