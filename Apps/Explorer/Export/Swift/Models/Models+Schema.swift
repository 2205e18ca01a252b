import ExplorerCatalog
import Libretto

extension Models {
    private typealias Unfilled = [(index: Int, schema: Schema)]

    /// The type for `schema`, with all the types that it needs. `wish` names it unless the description does.
    mutating func shape(of schema: Schema, named wish: String) -> Shape {
        // A queue, since a chain of references can be longer than the stack is deep.
        var unfilled: Unfilled = []
        let result = shape(of: schema, named: wish, inside: [], unfilled: &unfilled)
        var next = 0
        while next < unfilled.count {
            let (index, schema) = unfilled[next]
            var members = Scope.members()
            let properties = schema.properties.map { member in
                let wish = records[index].name + " " + member.name
                let type = shape(of: member.schema, named: wish, inside: [], unfilled: &unfilled)
                let isCertain = member.isRequired && !member.schema.isWriteOnly
                return Property(
                    key: member.name, name: members.claim(member.name.memberName), shape: isCertain ? type : type.orNil,
                    docs: member.schema.name == nil ? member.schema.docs : "",
                    schema: member.isRequired && !member.schema.isReadOnly ? member.schema : nil,
                    isReadOnly: member.schema.isReadOnly,
                    sendsNull: isCertain && type.isOptional && !member.schema.isReadOnly)
            }
            records[index].properties = properties
            next += 1
        }
        return result
    }

    /// `collections` identifies the arrays and dictionaries around it, up to the nearest record.
    private mutating func shape(
        of schema: Schema, named wish: String, inside collections: [String?], unfilled: inout Unfilled
    ) -> Shape {
        let name = schema.name ?? wish
        var result = Self.scalar(schema) ?? .json
        if collections.count > 8 || (schema.id != nil && collections.contains(schema.id)) { return .json }
        switch schema.kind {
        case .string where result == .string:
            var seen: Set<String> = []
            let values = schema.choices.compactMap(\.string).filter { seen.insert($0).inserted }
            let subject = schema.name ?? wish.words.last?.lowercased() ?? ""
            if (2...100).contains(values.count) { result = choice(named: name, subject: subject, values: values) }
        case .array:
            let inner = collections + [schema.id]
            result = .array(shape(of: schema.items ?? .any, named: name.singular, inside: inner, unfilled: &unfilled))
        // The fields of the alternatives would have no place in a record, and be lost.
        case .object where schema.alternatives.allSatisfy(\.properties.isEmpty):
            if let index = schema.id.flatMap({ known[$0] }) {
                result = .record(index)
            } else if !schema.properties.isEmpty, records.count < 20_000 {
                let index = addRecord(named: name, docs: schema.docs)
                if let id = schema.id { known[id] = index }
                unfilled.append((index, schema))
                result = .record(index)
            } else if let values = schema.additionalProperties, schema.properties.isEmpty {
                let inner = collections + [schema.id]
                result = .dictionary(shape(of: values, named: name + " Value", inside: inner, unfilled: &unfilled))
            }
        case .any:
            let kinds = Set(schema.alternatives.map(Self.scalar))
            if kinds.count == 1, case let only?? = kinds.first { result = only }
        default: break
        }
        return schema.isNullable ? result.orNil : result
    }

    private static func scalar(_ schema: Schema) -> Shape? {
        switch schema.kind {
        case .string: schema.format == "date-time" ? .date : .string
        case .integer: schema.format == "uint64" ? .unsigned : .int
        case .number: schema.format == "decimal" ? .decimal : .double
        case .boolean: .bool
        default: nil
        }
    }
}
