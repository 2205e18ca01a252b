import Libretto
import LibrettoPlumbing

extension Models {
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
    mutating func shape(inferredFrom samples: [JSON], named name: String, as evidence: Evidence, depth: Int = 0)
        -> Shape
    {
        let values = samples.filter { !$0.isNull }
        var result = Shape.json
        if let kind = values.first?.kind, values.allSatisfy({ $0.kind == kind }), depth < 24 {
            switch kind {
            case .bool: result = .bool
            case .string: result = evidence != .request && values.allSatisfy(Self.isDate) ? .date : .string
            case .number: result = Self.number(holding: values)
            case .array:
                let elements = values.flatMap(\.elements)
                result = .array(shape(inferredFrom: elements, named: name.singular, as: evidence, depth: depth + 1))
            case .object: result = object(inferredFrom: values, named: name, as: evidence, depth: depth + 1)
            case .null, .missing: break
            }
        }
        guard values.count < samples.count else { return result }
        return evidence == .request ? .json : result.orNil
    }

    private mutating func object(inferredFrom objects: [JSON], named name: String, as evidence: Evidence, depth: Int)
        -> Shape
    {
        var keys: [String] = []
        var samples: [String: [JSON]] = [:]
        for object in objects {
            var seen: Set<String> = []
            for (key, value) in object.members where seen.insert(key).inserted {
                if samples[key] == nil { keys.append(key) }
                samples[key, default: []].append(value)
            }
        }
        guard !keys.isEmpty, records.count < 2000 else { return .json }
        // Keys such as ids and dates are data, and not fields.
        if keys.count > 500 || keys.allSatisfy({ $0.utf8.first?.isDigit == true }) {
            let values = keys.flatMap { samples[$0, default: []] }
            return .dictionary(shape(inferredFrom: values, named: name + " Value", as: evidence, depth: depth))
        }
        let index = addRecord(named: name)
        var members = Scope.members()
        let properties = keys.map { key in
            let values = samples[key, default: []]
            let wish = itemNames[key].flatMap { depth <= 2 ? $0 : nil } ?? records[index].name + " " + key
            let type = shape(inferredFrom: values, named: wish, as: evidence, depth: depth)
            let isCertain = values.count == objects.count && evidence != .example
            return Property(key: key, name: members.claim(key.memberName), shape: isCertain ? type : type.orNil)
        }
        records[index].properties = properties
        return .record(index)
    }

    private static func number(holding values: [JSON]) -> Shape {
        let isWhole = values.allSatisfy { $0.numberText?.utf8.contains(where: ".eE".utf8.contains) == false }
        guard isWhole else { return values.allSatisfy { $0.double != nil } ? .double : .json }
        if values.allSatisfy({ $0.int != nil }) { return .int }
        return values.allSatisfy { $0.text().utf8.count <= 38 } ? .decimal : .json
    }

    static func isDate(_ value: JSON) -> Bool {
        guard let text = value.string?.utf8, text.count >= 20, text.dropFirst(10).first == UInt8(ascii: "T") else {
            return false
        }
        return (try? FastJSONParser().decode(Date.self, from: value.data)) != nil
    }
}
