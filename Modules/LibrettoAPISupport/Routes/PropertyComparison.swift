/// Compares two generated routes by their properties. That compiles faster than the `==` that Swift would write.
public struct PropertyComparison {
    /// Whether every pair so far was equal.
    public private(set) var isEqual: Bool = true

    /// Nothing has been compared yet.
    public init() {}

    /// Compares one property.
    public mutating func add<Value: Equatable>(_ left: Value, _ right: Value) { isEqual = isEqual && left == right }
    /// The same as `add(_:_:)`. A call that is not generic compiles faster.
    public mutating func add(string left: String?, _ right: String?) { add(left, right) }
    /// The same as `add(_:_:)`.
    public mutating func add(int left: Int?, _ right: Int?) { add(left, right) }
    /// The same as `add(_:_:)`.
    public mutating func add(double left: Double?, _ right: Double?) { add(left, right) }
    /// The same as `add(_:_:)`.
    public mutating func add(bool left: Bool?, _ right: Bool?) { add(left, right) }
}
