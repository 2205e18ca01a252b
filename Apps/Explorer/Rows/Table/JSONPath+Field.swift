import Libretto
import LibrettoPlumbing

extension JSONPath {
    /// A dotted name for a value in a row, such as `user.login`. It goes through a list to each of its elements.
    public init(field name: String) { self.init(components: name.pieces(between: ".")) }

    /// The name as it was written.
    public var fieldName: String { components.joined(separator: ".") }

    /// What `row` has there: nothing, one value, or one for each element of a list on the way.
    func values(in row: JSON, ignoringCase: Bool = false) -> [JSON] {
        Self.values(at: steps[...], in: row, ignoringCase: ignoringCase)
    }

    /// The same as one value, which is a list if the path goes through one.
    public func value(in row: JSON) -> JSON {
        let direct = row[path: self]
        guard !direct.exists else { return direct }
        let found = values(in: row)
        guard !found.isEmpty else { return .missing }
        return found.count == 1 && row[steps[0].text].kind != .array ? found[0] : JSON(found)
    }

    private static func values(at steps: ArraySlice<Step>, in value: JSON, ignoringCase: Bool) -> [JSON] {
        guard let step = steps.first?.text else { return value.exists ? [value] : [] }
        if value.kind == .array {
            if let index = Int(step) {
                return values(at: steps.dropFirst(), in: value[index], ignoringCase: ignoringCase)
            }
            return value.elements.filter { $0.kind == .object }.flatMap {
                values(at: steps, in: $0, ignoringCase: ignoringCase)
            }
        }
        // A key may have dots of its own, as `@odata.id` does.
        for length in 1...steps.count where value.kind == .object {
            let key = length == 1 ? step : steps.prefix(length).map(\.text).joined(separator: ".")
            var member = value[key]
            if !member.exists, ignoringCase {
                member = value.members.first { $0.key.equalsIgnoringASCIICase(key) }?.value ?? .missing
            }
            if member.exists { return values(at: steps.dropFirst(length), in: member, ignoringCase: ignoringCase) }
        }
        return []
    }
}
