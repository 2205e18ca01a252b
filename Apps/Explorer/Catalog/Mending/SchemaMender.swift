/// Works out the least change to a schema that lets its faulty values pass.
struct SchemaMender {
    /// What stays where it is when a schema becomes one of several alternatives.
    private static let annotations: Set<String> = [
        "title", "description", "default", "deprecated", "readOnly", "writeOnly", "example", "examples", "nullable",
        "externalDocs", "xml", "$id", "$anchor", "$dynamicAnchor", "$schema", "$comment", "$defs", "definitions",
    ]
    private static let compositions: [String] = ["$ref", "$dynamicRef", "allOf", "anyOf", "oneOf", "not", "if"]

    let shape: SeenShape

    /// `faults` are those of one schema. Missing members are mended together, and the rest one in each round.
    func mend(for faults: [SchemaFault]) -> Mend {
        let (mend, remark) = change(for: faults[0], among: faults)
        let alike = faults[0].missingMember == nil ? [faults[0]] : faults.filter { $0.missingMember != nil }
        return mend.noting(remark, count: Set(alike.flatMap(\.values).map(\.identity)).count)
    }

    private func notRequiring(_ members: Set<String>, in mend: Mend) -> (Mend, remark: String) {
        let required = mend.node.json["required"].elements
        let absent = required.filter { members.contains($0.typedText) }
        let remark = "an object without " + absent.map(\.typedText).joined(separator: " or ")
        // Before OpenAPI 3.1, the list may not be empty.
        guard absent.count < required.count else { return (mend.removing(["required"]), remark) }
        return (mend.removing(absent, from: "required"), remark)
    }

    private func change(for fault: SchemaFault, among faults: [SchemaFault]) -> (Mend, remark: String) {
        let schema = fault.node.json
        let mend = Mend(fault.node)
        switch fault.kind {
        case .type(found: .null): return (allowingNull(in: mend), "null")
        case .type(let found): return (allowing(found, of: fault.values, in: mend), "a value of type \(found.names[0])")
        case .missing: return notRequiring(Set(faults.compactMap(\.missingMember)), in: mend)
        case .undescribed(let keyword): return describing(fault.values, forbiddenBy: keyword, in: mend)
        case .choice: return allowing(choices: fault.values, in: mend)
        case .forbidden:
            let isInList = schema.exactPath.steps.last?.index != nil
            return (mend.changing(by: isInList ? .update(true) : .remove), "a value where none was allowed")
        case .keyword(let keyword):
            let flag = ["minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"][keyword]
            let flags = flag.flatMap { schema[$0].kind == .bool ? [$0] : nil } ?? []
            return (mend.removing([keyword] + flags), "a value that \(fault.message)")
        case .severalAlternatives:
            let loose: JSON = ["anyOf": schema["oneOf"]]
            let replacement: JSON = schema["anyOf"].exists ? ["allOf": [loose]] : loose
            return (mend.replacing(["oneOf"], with: replacement), "a value that fits several alternatives")
        case .unknownTag(let tag, let keyword):
            let union = NewAlternatives(shape: shape, union: fault.node, keyword: keyword)
            let options = JSON(union.schemas(for: fault.values, taggedBy: tag))
            return (mend.updating(JSON(members: [(keyword, options)])), "an object with another \(tag)")
        case .unrelated(let keyword):
            let union = NewAlternatives(shape: shape, union: fault.node, keyword: keyword)
            let option = union.schema(forUnrelated: fault.values)
            return (mend.updating(JSON(members: [(keyword, [option])])), "an object of another shape")
        }
    }

    private func describing(_ values: [JSON], forbiddenBy keyword: String, in mend: Mend) -> (Mend, remark: String) {
        let members = values.map { (key: $0.path.components.last ?? "", value: $0) }
        guard shape.isDictionary(members, isInRecord: mend.node.json["properties"].count > 0) else {
            return (mend.updating(["properties": shape.properties(of: members)]), "a member that was not described")
        }
        let others = JSON(members: [(keyword, shape.schema(of: values))])
        return (mend.replacing([keyword], with: others), "members whose names are data")
    }

    private func allowingNull(in mend: Mend) -> Mend {
        let schema = mend.node.json
        guard let keyword = shape.dialect.nullKeyword else { return allowing(.null, of: [.null], in: mend) }
        // `nullable` decides where a schema has both.
        let flag = schema["nullable"].exists ? "nullable" : keyword
        // OpenAPI 3.0 has what stands beside a `$ref` ignored.
        guard shape.dialect == .openAPI30, schema["$ref"].exists else { return mend.flagging(flag) }
        return mend.replacing(["$ref"], with: ["allOf": [["$ref": schema["$ref"]]], "nullable": true])
    }

    private func allowing(_ type: ValueTypes, of values: [JSON], in mend: Mend) -> Mend {
        let schema = mend.node.json
        let seen = type == .null ? ["type": "null"] : shape.distinctSchema(of: values)
        let composed = Self.compositions.filter { schema[$0].exists }
        let stated = ValueTypes(keyword: schema["type"]) ?? .all
        let hasChoices = schema["enum"].exists || schema["const"].exists
        if hasChoices, type == .object || type == .array { return adding(alternative: seen, to: mend) }
        if composed.isEmpty, stated.contains(type), hasChoices { return allowing(choices: values, in: mend).0 }
        if composed == ["anyOf"] || composed == ["oneOf"], stated == .all, !hasChoices {
            return mend.updating(JSON(members: [(composed[0], [seen])]))
        }
        let wider = stated.union(type == .fraction ? .number : type)
        if composed.isEmpty, wider != stated, wider.names.count == 1 || shape.dialect.listsTypes {
            var inside = seen.members.filter { $0.key != "type" && !schema[$0.key].exists }
            if type == .null, schema["enum"].array?.contains(.null) == false { inside.append(("enum", [.null])) }
            let update = JSON(members: [("type", SeenShape.keyword(for: wider))] + inside)
            let isSwap = wider.names.count == 1 && schema["type"].kind == .string
            return isSwap ? mend.updating(update) : mend.replacing(["type"], with: update)
        }
        return adding(alternative: seen, to: mend)
    }

    /// Makes the schema the first of two alternatives.
    private func adding(alternative: JSON, to mend: Mend) -> Mend {
        let moved = mend.node.json.members.filter { !Self.annotations.contains($0.key) && !$0.key.hasPrefix("x-") }
        return mend.replacing(moved.map(\.key), with: ["anyOf": [JSON(members: moved), alternative]])
    }

    private func allowing(choices values: [JSON], in mend: Mend) -> (Mend, remark: String) {
        let schema = mend.node.json
        let containers = values.filter { $0.kind == .object || $0.kind == .array }
        guard containers.isEmpty else {
            return (adding(alternative: shape.distinctSchema(of: containers), to: mend), "an object or an array")
        }
        let new = values.unique { $0 }
        guard shape.areChoices(values) else {
            let keywords = ["enum", "const"].filter { schema[$0].exists }
            return (mend.removing(keywords), "values that are too many, too long or too like secrets or ids to list")
        }
        let remark = new.count == 1 ? "another value" : "other values"
        guard schema["const"].exists else { return (mend.updating(["enum": JSON(new)]), remark) }
        return (mend.replacing(["const"], with: ["enum": JSON([schema["const"]] + new)]), remark)
    }
}
