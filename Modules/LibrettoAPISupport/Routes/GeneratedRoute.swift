/// A generated route. It has an `==` that costs nothing to compile.
public protocol GeneratedRoute: Equatable {}

extension GeneratedRoute {
    /// Compares the properties.
    public static func == (left: Self, right: Self) -> Bool { haveEqualParts(left, right) }
}
