import LibrettoPlumbing

/// The Swift types that the user wants in place of those that would be generated.
///
/// A key is a type of the description (`number`), a type and a format (`string:uuid`), a schema's name, or a schema's
/// name and a property (`Order.total`).
final class TypeOverrides {
    private static let standardShapes: [String: Shape] = [
        "String": .string, "Int": .int, "UInt64": .unsigned, "Double": .double, "Decimal": .decimal, "Bool": .bool,
        "JSON": .json, "Timestamp": .timestamp, "CalendarDate": .calendarDate, "UnixTime": .unixTime,
    ]

    private let types: [String: String]
    private var usedKeys: Set<String> = []

    /// Throws a `UsageError` if a value is not the name of a type.
    init(_ types: [String: String]) throws {
        for (key, type) in types.sorted(by: { $0.key < $1.key }) where !Self.isTypeName(type) {
            throw UsageError("The type for '\(key)' has to be a name, such as Decimal or Billing.Money.")
        }
        self.types = types
    }

    init() { types = [:] }

    var isEmpty: Bool { types.isEmpty }

    /// The names that the types start with.
    var topLevelNames: Set<String> { Set(types.values.map { $0.cut(at: ".").head }) }

    /// The type for the first of `keys` that has one.
    func shape(for keys: [String]) -> Shape? {
        let found = keys.filter { types[$0] != nil }
        usedKeys.formUnion(found)
        return found.first.flatMap { types[$0] }.map { Self.standardShapes[$0] ?? .custom($0) }
    }

    /// Throws a `UsageError` if a key was never asked for, since a misspelt one would leave a type wrong.
    func checkAllUsed() throws {
        guard let key = types.keys.filter({ !usedKeys.contains($0) }).min() else { return }
        throw UsageError(
            "No operation uses '\(key)', for which a type is given. Write a key as number, string:uuid, Order or "
                + "Order.total, with the description's own names.")
    }

    private static func isTypeName(_ text: String) -> Bool {
        text.pieces(between: ".").allSatisfy { name in
            let isWord = name.utf8.allSatisfy { $0.isAlphanumeric || $0 == UInt8(ascii: "_") }
            return isWord && !name.isEmpty && !name.startsWithDigit
        } && !text.isEmpty
    }
}
