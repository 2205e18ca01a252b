import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// The difference between an item and what the user made of it, and the bodies that say so.
public struct ItemEdit {
    /// One value that differs.
    public struct Change {
        /// The keys that lead to it.
        public let path: [String]
        /// Missing if the value was added.
        public let old: JSON
        /// Missing if the value was removed.
        public let new: JSON

        /// The path, dotted.
        public var name: String { path.joined(separator: ".") }

        /// The path in bytes. As strings, two spellings of one accented letter would be the same key.
        fileprivate var steps: [[UInt8]] { path.map { Array($0.utf8) } }
        /// Its own steps, and those of each object around it.
        fileprivate var enclosingSteps: [[[UInt8]]] { path.indices.map { Array(steps[...$0]) } }
    }

    let original: JSON
    let edited: JSON
    /// Objects are compared member by member, and lists as a whole.
    public let changes: [Change]

    /// Both are objects.
    public init(from original: JSON, to edited: JSON) {
        self.original = original
        self.edited = edited
        changes = Self.changes(from: original, to: edited, at: [])
    }

    /// What the editor gave, as an item. Throws if it is no object, or has a key twice.
    public static func item(parsing text: String) throws -> JSON {
        let item = try JSON(parsing: text)
        guard item.kind == .object else { throw ApplicationError("The item has to stay a JSON object.") }
        // The keys of each object that is open. A parsed value would have settled on one of the two.
        var open: [Set<Data>] = []
        for token in JSONTokens(text) {
            if token.kind == .opening { open.append([]) }
            if token.kind == .closing { open.removeLast() }
            guard token.kind == .key, let key = try JSON(parsing: token.text).string else { continue }
            guard open[open.count - 1].insert(Data(key.utf8)).inserted else {
                throw ApplicationError("The key \(token.text) stands twice in one object. Keep one of them.")
            }
        }
        return item
    }

    /// The changes that would overwrite one of `others`: the same member, or one inside or around it.
    public func conflicts(with others: [Change]) -> [Change] {
        let changed = Set(others.map(\.steps))
        let touched = Set(others.flatMap(\.enclosingSteps))
        return changes.filter { touched.contains($0.steps) || $0.enclosingSteps.contains(where: changed.contains) }
    }

    /// The changes that `reply` does not show. There are none if it is not the item, as `{"ok": true}` is not.
    public func changes(missingFrom reply: JSON) -> [Change] {
        let sharedCount = original.keys.count { reply[$0].exists }
        guard original["id"].exists ? reply["id"].exists : sharedCount * 2 > original.count else { return [] }
        return changes.filter { change in
            let held = change.path.reduce(reply) { $0[$1] }
            let isCleared = !change.new.exists || change.new.isNull
            return isCleared ? held.exists && !held.isNull : held != change.new
        }
    }

    /// The top-level members that differ.
    var changedKeys: [String] { changes.map { $0.path[0] }.unique { Array($0.utf8) } }

    /// The same changes, made to a newer version of the item.
    public func applied(to newer: JSON) -> JSON {
        Self.making(changes, in: newer) { $0 }
    }

    /// The body of a PATCH in this media type.
    ///
    /// With plain JSON nothing says whether a server merges an inner object or replaces it, so one that changed is sent
    /// whole. `required` are members that the operation takes no body without.
    func patch(as mediaType: String, required: [String] = []) -> JSON {
        if mediaType.hasPrefix("application/json-patch+json") { return JSON(changes.map(Self.operation)) }
        let nullIfRemoved = { (value: JSON) in value.exists ? value : .null }
        let changed = Set(changes.map { $0.steps[0] })
        let needed = required.filter { !changed.contains(Array($0.utf8)) }.map { (key: $0, value: edited[$0]) }
        guard mediaType.hasPrefix("application/merge-patch+json") else {
            return JSON(members: changedKeys.map { (key: $0, value: nullIfRemoved(edited[$0])) } + needed)
        }
        return Self.making(changes, in: JSON(members: needed), writing: nullIfRemoved)
    }

    private static func changes(from old: JSON, to new: JSON, at path: [String]) -> [Change] {
        guard old.kind == .object, new.kind == .object, path.count < 32 else {
            return old == new ? [] : [Change(path: path, old: old, new: new)]
        }
        let kept = new.members.flatMap { changes(from: old[$0.key], to: $0.value, at: path + [$0.key]) }
        let removed = old.members.filter { !new[$0.key].exists }
        return kept + removed.map { Change(path: path + [$0.key], old: $0.value, new: .missing) }
    }

    /// One step of RFC 6902.
    private static func operation(for change: Change) -> JSON {
        let pointer = JSON(JSONPath(components: change.path).pointer)
        guard change.new.exists else { return ["op": "remove", "path": pointer] }
        return ["op": change.old.exists ? "replace" : "add", "path": pointer, "value": change.new]
    }

    /// A missing value removes the member. Every step is a key, even one that looks like an index.
    private static func making(_ changes: [Change], in object: JSON, depth: Int = 0, writing value: (JSON) -> JSON)
        -> JSON
    {
        if let whole = changes.first(where: { $0.path.count == depth }) { return value(whole.new) }
        let byKey = Dictionary(grouping: changes) { Array($0.path[depth].utf8) }
        let keys = (object.keys + changes.map { $0.path[depth] }).unique { Array($0.utf8) }
        return JSON(
            members: keys.map { key in
                let made = byKey[Array(key.utf8)].map { making($0, in: object[key], depth: depth + 1, writing: value) }
                return (key, made ?? object[key])
            })
    }
}
