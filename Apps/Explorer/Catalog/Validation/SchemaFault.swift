/// One way in which values fail one schema, with every value that does.
struct SchemaFault {
    enum Kind: Hashable {
        /// It is blamed on the schema nearest to the value, and not on a component that others share.
        case type(found: ValueTypes)
        case missing(member: String)
        /// The values are those of members that the keyword has no room for.
        case undescribed(by: String)
        case choice
        /// The schema is `false`.
        case forbidden
        case keyword(String)
        case severalAlternatives
        /// No alternative has the value that this member has.
        case unknownTag(String, in: String)
        /// The objects have no member of any alternative.
        case unrelated(in: String)
    }

    let node: Node
    let kind: Kind
    /// It quotes no value.
    let message: String
    var values: [JSON]

    /// Where the first value is, or should be.
    var example: JSONPath { JSONPath(steps: values[0].exactPath.steps + (missingMember.map { [.member($0)] } ?? [])) }

    var missingMember: String? { if case .missing(let member) = kind { member } else { nil } }
}

extension Node {
    /// Where it is, as a `$ref` would say: `#/components/schemas/Pet`, after the file's name if that is not `document`.
    func place(from document: String?) -> String {
        let file = self.document == document ? "" : URL(string: self.document)?.lastPathComponent ?? ""
        return file + "#" + json.path.pointer
    }
}
