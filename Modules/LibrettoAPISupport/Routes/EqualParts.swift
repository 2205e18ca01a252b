/// Compares two structs by their properties, or two enums by their cases and what those hold.
///
/// Routes and replies are seldom compared, and the `==` that Swift would write for each slows a package's build.
func haveEqualParts(_ left: Any, _ right: Any) -> Bool {
    let leftParts = Mirror(reflecting: left).children
    let rightParts = Mirror(reflecting: right).children
    // A case that holds nothing shows only in its name.
    if leftParts.isEmpty, rightParts.isEmpty { return String(describing: left) == String(describing: right) }
    return leftParts.elementsEqual(rightParts) { left, right in
        guard left.label == right.label else { return false }
        guard let value = left.value as? any Equatable else { return haveEqualParts(left.value, right.value) }
        return value.equals(right.value)
    }
}

extension Equatable {
    fileprivate func equals(_ other: Any) -> Bool { (other as? Self).map { $0 == self } ?? false }
}
