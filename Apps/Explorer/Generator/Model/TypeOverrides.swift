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
    private static let numberTypes: Set<String> = [
        "Int", "Int8", "Int16", "Int32", "Int64", "UInt", "UInt8", "UInt16", "UInt32", "UInt64", "Float", "Double",
        "Decimal", "UnixTime",
    ]
    private static let textTypes: Set<String> = ["String", "UUID", "URL", "Data", "Date", "Timestamp", "CalendarDate"]

    private let types: [String: String]
    private var usedKeys: Set<String> = []
    private var misfit: String?

    /// Throws a `UsageError` if a value is not the name of a type.
    init(_ types: [String: String]) throws {
        for (key, type) in types.sorted(by: { $0.key < $1.key }) where !Self.isTypeName(type) {
            throw UsageError("The type for '\(key)' has to be a name, such as Decimal or Money.")
        }
        self.types = types
    }

    init() { types = [:] }

    var isEmpty: Bool { types.isEmpty }

    /// The names that the types start with.
    var topLevelNames: Set<String> { Set(types.values.map { $0.cut(at: ".").head }) }

    /// The type for the first of `keys` that has one.
    func shape(for keys: [String], kind: Schema.Kind) -> Shape? {
        let found = keys.filter { types[$0] != nil }
        usedKeys.formUnion(found)
        guard let key = found.first, let type = types[key] else { return nil }
        if kind != .any, Self.kinds(of: type)?.contains(kind) == false {
            misfit =
                "'\(key)' has the type \(kind.rawValue), and \(type) is not coded as that. Give a type of your own."
        }
        return Self.standardShapes[type] ?? .custom(type)
    }

    /// The kinds of value that a type is coded as, if it is a well-known one.
    private static func kinds(of type: String) -> [Schema.Kind]? {
        if numberTypes.contains(type) { return [.integer, .number] }
        if textTypes.contains(type) { return [.string] }
        return type == "Bool" ? [.boolean] : nil
    }

    /// Throws a `UsageError` if a type would send the wrong JSON, or if a key was never asked for, as a misspelt one is not.
    func check() throws {
        if let misfit { throw UsageError(misfit) }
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
