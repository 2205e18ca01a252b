/// The types of one export. The readers share it and add to it, and the printers only read it.
final class Models {
    /// A stored property of a record or of a route.
    struct Property {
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
        /// Whether `nil` has to be sent as `null`, since the key is required.
        var sendsNull: Bool = false
        var isDeprecated: Bool = false
        /// Whether it is a number that may come as a string.
        var mayBeQuoted: Bool = false
        /// The only value that it can have, by which its record is told from others.
        var constant: JSON?
    }

    /// What a type is called.
    struct TypeName {
        /// Which of two types keeps a name that both want: the lower.
        enum Rank: CaseIterable {
            case component, patchOfComponent, inline, inlinePatch
        }

        var text: String
        var rank: Rank = .inline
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
            /// One for each discriminator on the way to it, outermost first.
            var tags: [Tag] = []

            var shape: Shape? { if case .value(let shape) = payload { shape } else { nil } }
        }

        var name: TypeName
        var docs: String = ""
        var cases: [Case] = []
    }

    let form: ExportForm
    var scope: Scope
    var records: [Record] = []
    var choices: [Choice] = []
    var unions: [Union] = []

    init(_ form: ExportForm = .file) {
        self.form = form
        scope = .types(besides: form == .package ? ReservedNames.packageTypes : [])
    }

    /// The scope of a record's properties.
    var recordMembers: Scope { .members(besides: form == .package ? ReservedNames.packageRecordMembers : []) }

    /// The type of a file to send.
    var fileShape: Shape { form == .package ? .upload : .file }

    func addRecord(named preferredName: String, rank: TypeName.Rank = .inline, docs: String = "") -> Int {
        records.append(Record(name: name(preferredName, rank: rank), docs: docs))
        return records.count - 1
    }

    /// A file's types take their names at once. Those of a package get theirs in `finish`.
    func name(_ preferredName: String, rank: TypeName.Rank = .inline) -> TypeName {
        var text = preferredName.typeName
        if text.utf8.count > 64, text.count > 64 {
            // A nested type is named after its whole path, of which the end says the most. Its first word may be cut.
            text = String(text.suffix(56)).words.dropFirst().joined(separator: " ").typeName
        }
        return TypeName(text: form == .file ? scope.claim(text, suffix: "Model") : text, rank: rank)
    }

    /// Call it once everything has been read.
    func finish() {
        chooseIndirectRecords()
        guard form == .package else { return }
        for rank in TypeName.Rank.allCases {
            func claim(_ name: inout TypeName) {
                guard name.rank == rank else { return }
                let isPatch = rank == .patchOfComponent || rank == .inlinePatch
                name.text = scope.claim(name.text, suffix: isPatch ? "Patch" : "Model")
            }
            for index in records.indices { claim(&records[index].name) }
            for index in unions.indices { claim(&unions[index].name) }
            for index in choices.indices { claim(&choices[index].name) }
        }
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

    func spelling(of shape: Shape) -> String {
        switch shape {
        case .string, .quotedString: "String"
        case .int: "Int"
        case .unsigned: "UInt64"
        case .double: "Double"
        case .decimal: "Decimal"
        case .bool: "Bool"
        case .date: "Date"
        case .json: "JSON"
        case .data: "Data"
        case .file: "URL"
        case .part: "MultipartPart"
        case .timestamp: "Timestamp"
        case .calendarDate: "CalendarDate"
        case .unixTime: "UnixTime"
        case .upload: "UploadContent"
        case .uploadPart: "UploadPart"
        case .array(let element): "[\(spelling(of: element))]"
        case .dictionary(let value): "[String: \(spelling(of: value))]"
        case .optional(let inner): spelling(of: inner) + "?"
        case .patch(let inner): "PatchField<\(spelling(of: inner))>"
        case .record(let index): records[index].name.text
        case .choice(let index): choices[index].name.text
        case .union(let index): unions[index].name.text
        }
    }

    private func chooseIndirectRecords() {
        // A struct of more fields than this, its nested structs counted, is slow to compile and to copy.
        let weightLimit = form == .file ? 400 : 12
        var weights = [Int?](repeating: nil, count: records.count)
        var isOpen = [Bool](repeating: false, count: records.count)
        for root in records.indices where weights[root] == nil {
            var stack = [(index: root, next: 0)]
            isOpen[root] = true
            while let (index, next) = stack.popLast() {
                let properties = records[index].properties
                guard next < properties.count else {
                    let weight = properties.reduce(0) { $0 + ($1.shape.inlineRecord.flatMap { weights[$0] } ?? 1) }
                    // A file pays with a class, so there a record's own fields are never too many.
                    let limit = form == .file ? max(weightLimit, properties.count) : weightLimit
                    if weight > limit { records[index].isIndirect = true }
                    weights[index] = records[index].isIndirect ? 1 : weight
                    isOpen[index] = false
                    continue
                }
                stack.append((index, next + 1))
                guard let inner = properties[next].shape.inlineRecord, weights[inner] == nil else { continue }
                if isOpen[inner] {
                    records[inner].isIndirect = true
                } else {
                    isOpen[inner] = true
                    stack.append((inner, 0))
                }
            }
        }
    }
}
