import LibrettoPlumbing

/// A document that an overlay's actions are changing. An action costs as much as the part that its target starts in.
struct EditedDocument {
    /// A value, and those of its children that have been replaced since it was last put together.
    private final class Part {
        var json: JSON
        var changed: [Int: Part] = [:]

        init(_ json: JSON) { self.json = json }

        func child(at step: JSONPath.Step) -> Part? {
            let value = json[step: step]
            guard value.exists else { return nil }
            let part = changed[value.identity] ?? Part(value)
            changed[value.identity] = part
            return part
        }

        func assembled() -> JSON {
            if !changed.isEmpty { json = json.replacingValues { changed[$0.identity]?.assembled() ?? $0 } }
            changed = [:]
            return json
        }
    }

    /// How deep parts may lie in each other, since they are put together by recursion.
    private static let maxLead: Int = 16

    private let root: Part
    private let limits: DescriptionLimits
    private var size: Int

    init(_ json: JSON, limits: DescriptionLimits) {
        root = Part(json)
        self.limits = limits
        size = json.byteRange.count
    }

    var json: JSON { root.assembled() }

    /// Whether the target matched anything.
    mutating func apply(_ action: OverlayAction) throws -> Bool {
        switch action.change {
        case .update(let value): return try update(action.target, with: value)
        case .copy(let source):
            let found = selection(of: source)?.matches ?? []
            guard found.count == 1 else {
                if selection(of: action.target) == nil { return false }
                throw CatalogError(.overlay, "Its copy selects \(found.count) values, and has to select one.")
            }
            return try update(action.target, with: found[0])
        case .remove:
            guard !action.target.steps.isEmpty else { throw CatalogError(.overlay, "It would remove everything.") }
            guard let (part, _, matches) = selection(of: action.target, staysAbove: true) else { return false }
            part.json = try Self.rewriting(part.json, at: matches) { _ in .missing }
            return true
        case .keep: return selection(of: action.target) != nil
        }
    }

    private mutating func update(_ target: JSONPath, with value: JSON) throws -> Bool {
        guard let (part, depth, matches) = selection(of: target) else { return false }
        guard Set(matches.map(\.mergeKind)).count == 1 else {
            throw CatalogError(.overlay, "It selects values of different kinds, and one update cannot fit them all.")
        }
        size += matches.count * value.byteRange.count
        guard size <= limits.maxSize else { throw limits.sizeError }
        let updated = try Self.rewriting(part.json, at: matches) { old in
            try old.merging(old.kind == .array && value.kind != .array ? JSON([value]) : value, at: [])
        }
        guard let checked = try? JSON(parsing: updated.data, maxDepth: limits.maxDepth - depth) else {
            throw limits.depthError
        }
        part.json = checked
        return true
    }

    /// What a path selects, and the smallest part that is known to hold it all. `nil` if that is nothing.
    /// - Parameter staysAbove: Whether the part must not be the match itself.
    private func selection(of path: JSONPath, staysAbove: Bool = false) -> (part: Part, depth: Int, matches: [JSON])? {
        // The `$` in a member's name `$ref` is not the root.
        let filtersFromRoot = path.steps.contains {
            $0.segment != nil && $0.text.replacingScalars("\"$ref\"", with: "").containsBytes(of: "$")
        }
        let lead =
            filtersFromRoot
            ? [] : path.steps.dropLast(staysAbove ? 1 : 0).prefix(Self.maxLead).prefix(while: \.isSingular)
        var part = root
        for step in lead {
            guard let child = part.child(at: step) else { return nil }
            part = child
        }
        let matches = part.assembled().values(at: JSONPath(steps: Array(path.steps.dropFirst(lead.count))))
        return matches.isEmpty ? nil : (part, lead.count, matches)
    }

    /// Changes each of `matches` once, the inner ones first.
    private static func rewriting(_ json: JSON, at matches: [JSON], by change: (JSON) throws -> JSON) throws -> JSON {
        var starts = Set(matches.map(\.byteRange.lowerBound)).sorted()[...]
        func visit(_ value: JSON) throws -> JSON {
            try checkStackHasRoom()
            let isMatch = starts.first == value.byteRange.lowerBound
            if isMatch { starts.removeFirst() }
            let holdsMatch = starts.first.map(value.byteRange.contains) ?? false
            let inner = holdsMatch ? try value.replacingValues(visit) : value
            return isMatch ? try change(inner) : inner
        }
        return try visit(json)
    }
}

private func checkStackHasRoom() throws {
    if CallStack.isNearlyFull { throw CatalogError(.limit, "It lies too deep for this thread's stack.") }
}

extension JSON {
    /// The kinds that the specification tells apart.
    fileprivate var mergeKind: String {
        switch kind {
        case .object: "an object"
        case .array: "a list"
        default: "a plain value"
        }
    }

    /// An array or an object with each of its values replaced. Those that become missing are left out.
    fileprivate func replacingValues(_ replace: (JSON) throws -> JSON) rethrows -> JSON {
        if kind == .array { return JSON(try elements.map(replace).filter(\.exists)) }
        return JSON(members: try members.map { ($0.key, try replace($0.value)) })
    }

    /// Objects merge, lists are joined, and a plain value replaces another.
    fileprivate func merging(_ update: JSON, at keys: [String]) throws -> JSON {
        try checkStackHasRoom()
        // YAML reads a key with nothing under it as null.
        if isNull || (update.isNull && (kind == .object || kind == .array)) { return isNull ? update : self }
        guard mergeKind == update.mergeKind else {
            let place = keys.isEmpty ? "its target" : JSONPath(components: keys).description
            throw CatalogError(
                .overlay, "It has \(update.mergeKind) for \(place), which is \(mergeKind). Remove the old one first.")
        }
        if kind == .array { return JSON(Array(elements) + update.elements) }
        guard kind == .object else { return update }
        let kept = try members.map { key, value in
            (key: key, value: try update.value(forKey: key).map { try value.merging($0, at: keys + [key]) } ?? value)
        }
        return JSON(members: kept + update.members.filter { value(forKey: $0.key) == nil })
    }
}
