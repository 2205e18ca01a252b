// There is no `nil` literal, which could mean either `absent` or `null`.

extension PatchField: ExpressibleByUnicodeScalarLiteral, ExpressibleByExtendedGraphemeClusterLiteral,
    ExpressibleByStringLiteral, ExpressibleByStringInterpolation
where Value == String {
    /// The field with this value.
    public init(stringLiteral value: String) { self = .value(value) }
}

extension PatchField: ExpressibleByIntegerLiteral where Value: ExpressibleByIntegerLiteral {
    /// The field with this value.
    public init(integerLiteral value: Value.IntegerLiteralType) { self = .value(Value(integerLiteral: value)) }
}

extension PatchField: ExpressibleByFloatLiteral where Value: ExpressibleByFloatLiteral {
    /// The field with this value.
    public init(floatLiteral value: Value.FloatLiteralType) { self = .value(Value(floatLiteral: value)) }
}

extension PatchField: ExpressibleByBooleanLiteral where Value == Bool {
    /// The field with this value.
    public init(booleanLiteral value: Bool) { self = .value(value) }
}

extension PatchField: ExpressibleByArrayLiteral where Value: RangeReplaceableCollection {
    /// The field with a list of these elements.
    public init(arrayLiteral elements: Value.Element...) { self = .value(Value(elements)) }
}
