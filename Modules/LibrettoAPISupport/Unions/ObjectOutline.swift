/// What tells one kind of object from the others that may stand in its place.
public struct ObjectOutline: Sendable {
    private let required: [String]
    private let optional: [String]
    private let values: [String: [JSON]]
    private let innerConstants: [String: [String: JSON]]

    /// `values` has the JSON texts that a member is known to take. `innerConstants` has those of the objects in
    /// a member.
    public init(
        required: [String], optional: [String], values: [String: [String]],
        innerConstants: [String: [String: String]] = [:]
    ) {
        self.required = required
        self.optional = optional
        self.values = values.mapValues { $0.compactMap { try? JSON(parsing: $0) } }
        self.innerConstants = innerConstants.mapValues { $0.compactMapValues { try? JSON(parsing: $0) } }
    }

    /// Higher for a closer fit, and `nil` if `object` cannot be one of these.
    func fit(of object: JSON) -> Int? {
        guard object.kind == .object, required.allSatisfy({ object[$0].exists }) else { return nil }
        let known = required.count + optional.count { object[$0].exists }
        guard known > 0 || object.count == 0 || optional.isEmpty else { return nil }
        var fit = known
        for (key, allowed) in values where object[key].exists && !object[key].isNull {
            let matches = allowed.contains(object[key])
            // A list of values may grow, but a single one names the kind.
            if !matches, allowed.count == 1 { return nil }
            fit += matches ? 1000 : -1000
        }
        for (key, constants) in innerConstants {
            let inner = object[key].kind == .array ? object[key][0] : object[key]
            for (name, constant) in constants where inner[name].exists {
                fit += inner[name] == constant ? 1000 : -1000
            }
        }
        return fit
    }

    /// The same for the objects in an array or a dictionary, taken together.
    func fit(ofElementsOf collection: JSON) -> Int? {
        let elements = collection.kind == .array ? Array(collection.elements) : collection.members.map(\.value)
        let fits = elements.filter { !$0.isNull }.map(fit(of:))
        return fits.contains(nil) ? nil : fits.compactMap(\.self).max() ?? 0
    }
}
