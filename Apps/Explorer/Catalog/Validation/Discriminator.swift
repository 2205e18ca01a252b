/// The member whose value names the alternative that an object has to fit, as it has to in generated code.
struct Discriminator {
    let key: String
    private var optionsByTag: [String: SchemaRule] = [:]

    /// `nil` if `json` names no member.
    init?(_ json: JSON, among options: [SchemaRule]) {
        guard let key = json["propertyName"].string else { return nil }
        self.key = key
        var byReference: [String: SchemaRule] = [:]
        for option in options.reversed() {
            guard let text = option.node.json["$ref"].string, let name = option.node.reference?.name else { continue }
            byReference[text] = option
            byReference[name] = option
            optionsByTag[name] = option
        }
        for (tag, target) in json["mapping"].members { optionsByTag[tag] = target.string.flatMap { byReference[$0] } }
    }

    /// `nil` if the value has no tag, or one that names none of them.
    func option(for value: JSON) -> SchemaRule? { value.value(forKey: key)?.string.flatMap { optionsByTag[$0] } }
}
