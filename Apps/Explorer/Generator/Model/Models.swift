/// The types of one export. The readers share it and add to it, and the printers only read it.
final class Models {
    /// A stored property of a record or of a route.
    struct Property {
        /// What the initializer asks for.
        enum Argument {
            /// An optional may be left out.
            case usual
            /// An optional has to be given, if only as `nil`.
            case stated
            /// An optional has to be given, and not as `nil`.
            case value
        }

        let key: String
        let name: String
        var shape: Shape
        var docs: String = ""
        /// What the example passes for it.
        var sample: JSON?
        /// Gives a sample when one is needed, which for most properties is never.
        var schema: Schema?
        /// The Swift for its default value.
        var initial: String?
        var isReadOnly: Bool = false
        var argument: Argument = .usual
        /// Whether `nil` has to be sent as `null`, since the key is required.
        var sendsNull: Bool = false
        var isDeprecated: Bool = false
        /// Whether it is a number that may come as a string.
        var mayBeQuoted: Bool = false
        /// The only value that it can have, by which its record is told from others.
        var constant: JSON?
        /// The value that the server assumes.
        var assumed: JSON?

        /// Whether its key is one by which objects say what they are.
        var namesItsRecord: Bool { Self.namingKeys.contains(key) }

        static let namingKeys: Set<String> = ["type", "kind", "object"]
    }

    /// An object with known keys.
    struct Record {
        var name: TypeName
        var docs: String = ""
        var properties: [Property] = []
        /// The type of the members that have no property.
        var extras: Shape = .json
        var isSent: Bool = false
        /// Whether it would contain itself, or be too large, if others held it in their own memory.
        var isIndirect: Bool = false
        var isAlternative: Bool = false
    }

    /// A string with known values. It is not an enum, which would fail on the day that the server adds one.
    struct Choice {
        var name: TypeName
        var docs: String = ""
        let values: [(name: String, text: String)]
    }

    /// A value that is one of several types.
    struct Union {
        /// A discriminator, and those of its values that stand for a case.
        struct Tag: Hashable {
            let key: String
            let values: [String]
        }

        struct Case: Hashable {
            enum Payload: Hashable {
                case value(Shape)
                case constant(String)
            }

            let name: String
            let payload: Payload
            let kind: Schema.Kind
            /// One for each discriminator on the way to it, outermost first.
            var tags: [Tag] = []

            var shape: Shape? { if case .value(let shape) = payload { shape } else { nil } }
        }

        var name: TypeName
        var docs: String = ""
        var cases: [Case] = []
    }

    /// Whether the routes get examples, and so their properties need samples.
    let hasExamples: Bool
    /// The user's own types, which no generated one may hide.
    let customTypes: Set<String>
    /// The top level.
    var scope: Scope
    var records: [Record] = []
    var choices: [Choice] = []
    var unions: [Union] = []
    /// The bodies of failures.
    var errors: Set<Shape> = []
    /// The names of the types inside each owner. Until `finish` has run, it has only those of aliases.
    var innerNames: [TypeName.Owner: Set<String>] = [:]

    init(hasExamples: Bool, customTypes: Set<String> = []) {
        self.hasExamples = hasExamples
        self.customTypes = customTypes
        scope = .types(besides: customTypes)
    }

    func addRecord(named name: TypeName, docs: String = "") -> Int {
        records.append(Record(name: name, docs: docs))
        return records.count - 1
    }

    /// Call it once everything has been read.
    /// - Parameter schemaNames: Every schema of the description, so that one which is not used keeps its name free.
    func finish(schemaNames: [String] = []) {
        chooseIndirectRecords()
        for index in records.indices where records[index].isAlternative {
            let properties = records[index].properties.map(tellingItsCase)
            records[index].properties = properties
        }
        settleNames(schemaNames: schemaNames)
    }

    /// Notes the records that `shape` puts in a request. What only the server sets need not be given for them.
    func markAsSent(_ shape: Shape) {
        var pending = [shape]
        var seenUnions: Set<Int> = []
        while let shape = pending.popLast()?.innermost {
            if case .union(let index) = shape, seenUnions.insert(index).inserted { pending += members(of: shape) }
            guard case .record(let index) = shape, !records[index].isSent else { continue }
            records[index].isSent = true
            pending.append(records[index].extras)
            for (position, property) in records[index].properties.enumerated() {
                if !property.isReadOnly {
                    pending.append(property.shape)
                } else if !property.shape.isPatch {
                    records[index].properties[position].shape = property.shape.orNil
                }
            }
        }
    }

    /// The types that the declaration of a record or a union names.
    func members(of shape: Shape) -> [Shape] {
        switch shape {
        case .record(let index): records[index].properties.map(\.shape) + [records[index].extras]
        case .union(let index): unions[index].cases.compactMap(\.shape)
        default: []
        }
    }

    /// Swift for `value` as a value of `shape`, if that is a string.
    func code(of value: JSON?, as shape: Shape) -> String? {
        guard let text = value?.string else { return nil }
        guard case .choice(let index) = shape.unwrapped else { return shape.unwrapped == .string ? text.literal : nil }
        return choices[index].values.first { $0.text == text }.map { "." + $0.name }
    }

    /// Without the member that tells it apart, a server would take one case of an enum for another. So such a member
    /// has a default only where a further value in its `enum` could not silently take that away.
    private func tellingItsCase(_ property: Property) -> Property {
        guard property.initial == nil, property.shape.isOptional, property.argument == .usual else { return property }
        var property = property
        guard property.shape.unwrapped.isChoice, !property.isReadOnly else {
            property.initial = code(of: property.constant, as: property.shape)
            return property
        }
        if property.namesItsRecord {
            property.initial = code(of: property.constant ?? property.assumed, as: property.shape)
        }
        if property.initial == nil, property.namesItsRecord || property.constant != nil { property.argument = .stated }
        return property
    }

    /// The records, unions and choices that `roots` lead to, with those that they are declared in.
    func types(neededBy roots: [Shape]) -> Set<Shape> {
        var found: Set<Shape> = []
        var pending = roots
        while let shape = pending.popLast()?.innermost {
            guard shape.isDeclared, found.insert(shape).inserted else { continue }
            pending += needs(of: shape)
        }
        return found
    }

    /// What has to be declared for `shape` to be.
    func needs(of shape: Shape) -> [Shape] {
        guard case .type(let owner) = name(of: shape)?.owner else { return members(of: shape) }
        return members(of: shape) + [owner]
    }
}
