/// Infers types from values, where no schema describes them.
struct SampleReader {
    private let models: Models
    /// What to call the lists under these keys of a reply, in the plural.
    private var itemNames: [String: String] = [:]

    init(_ models: Models) { self.models = models }

    /// What a set of sample values is evidence of.
    enum Evidence {
        /// What a server sent. A key that every sample has is taken to be required.
        case reply
        /// An example in a description, which may well be incomplete.
        case example
        /// What the user sent, and the export must be able to send again exactly.
        case request
    }

    /// The narrowest type that holds every one of `samples`.
    func shape(inferredFrom samples: [JSON], named name: TypeName, as evidence: Evidence, depth: Int = 0)
        -> Shape
    {
        let values = samples.filter { !$0.isNull }
        var result = Shape.json
        if let kind = values.first?.kind, values.allSatisfy({ $0.kind == kind }), depth < 24 {
            switch kind {
            case .bool: result = .bool
            case .string: result = evidence != .request && values.allSatisfy(Self.isDate) ? .timestamp : .string
            case .number: result = Self.number(holding: values)
            case .array:
                let elements = values.flatMap(\.elements)
                let element =
                    name.owner == .module ? TypeName(name.text.singular, in: .module) : name.appending("Element")
                result = .array(shape(inferredFrom: elements, named: element, as: evidence, depth: depth + 1))
            case .object: result = object(inferredFrom: values, named: name, as: evidence, depth: depth + 1)
            case .null, .missing: break
            }
        }
        guard values.count < samples.count else { return result }
        return evidence == .request ? .json : result.orNil
    }

    private func object(inferredFrom objects: [JSON], named name: TypeName, as evidence: Evidence, depth: Int)
        -> Shape
    {
        let groups = objects.flatMap { $0.members.unique(by: \.key) }.grouped(by: \.key)
        guard !groups.isEmpty, models.records.count < 2000 else { return .json }
        // Keys such as ids and dates are data, and not fields.
        if groups.count > 500 || groups.allSatisfy(\.key.startsWithDigit) {
            let values = groups.flatMap(\.elements).map(\.value)
            return .dictionary(shape(inferredFrom: values, named: name.appending("Value"), as: evidence, depth: depth))
        }
        let index = models.addRecord(named: name)
        var members = Scope.members(besides: ReservedNames.recordMembers)
        let properties = groups.map { key, seen in
            let values = seen.map(\.value)
            let itemName = depth <= 2 ? itemNames[key] : nil
            let inner = itemName.map { TypeName($0, in: .module) } ?? TypeName(key, in: .type(.record(index)))
            let type = shape(inferredFrom: values, named: inner, as: evidence, depth: depth)
            let isCertain = values.count == objects.count && evidence != .example
            return Models.Property(key: key, name: members.claim(key.memberName), shape: isCertain ? type : type.orNil)
        }
        models.records[index].properties = properties
        return .record(index)
    }

    private static func number(holding values: [JSON]) -> Shape {
        guard values.allSatisfy(\.isWholeNumber) else {
            return values.allSatisfy { $0.double != nil } ? .double : .json
        }
        if values.allSatisfy({ $0.int != nil }) { return .int }
        return values.allSatisfy { $0.text().utf8.count <= 38 } ? .decimal : .json
    }

    static func isDate(_ value: JSON) -> Bool {
        guard let text = value.string?.utf8, text.count >= 20, text.dropFirst(10).first == UInt8(ascii: "T") else {
            return false
        }
        return (try? FastJSONParser().decode(Date.self, from: value.data)) != nil
    }

    /// The output of a call that got `response`, or `nil` for `Void`. `noun` is what its address calls the resource.
    func output(inferredFrom response: NetworkResponse, page: Page<JSON>?, noun: String) -> Shape? {
        guard !response.body.isEmpty else { return nil }
        guard let body = page?.body ?? (try? response.decode(JSON.self)) else {
            let mediaType = response.headers.mediaType ?? ""
            return mediaType.hasPrefix("text/") ? .string : .data
        }
        guard let path = page?.collectionKeyPath?.steps, let listKey = path.prefix(while: { $0 != .wildcard }).last?.key
        else {
            let shape = shape(inferredFrom: [body], named: TypeName(noun, in: .module), as: .reply)
            return shape == .string ? .quotedString : shape
        }
        var reader = self
        reader.itemNames[listKey] = noun
        let shape = reader.shape(inferredFrom: [body], named: TypeName(noun + " Page", in: .module), as: .reply)
        // Members beside the items, such as the next page's address, may be missing on other pages.
        var pending = [(shape: shape, path: path[...])]
        while let (shape, path) = pending.popLast() {
            guard let index = shape.inlineRecord else { continue }
            for (position, property) in models.records[index].properties.enumerated() {
                let leadsToItems = property.key == path.first?.key
                if !leadsToItems { models.records[index].properties[position].shape = property.shape.orNil }
                pending.append((property.shape, leadsToItems ? path.dropFirst() : []))
            }
        }
        return shape
    }
}
