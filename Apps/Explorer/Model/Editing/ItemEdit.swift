import ExplorerCatalog
import Libretto

/// The difference between an item and what the user made of it, and the bodies that say so.
struct ItemEdit {
    /// One value that differs. A missing one was added or removed.
    struct Change {
        let path: [String]
        let old: JSON
        let new: JSON
    }

    let original: JSON
    let edited: JSON
    /// Objects are compared member by member, and lists as a whole.
    let changes: [Change]

    /// Both are objects.
    init(from original: JSON, to edited: JSON) {
        self.original = original
        self.edited = edited
        changes = Self.changes(from: original, to: edited, at: [])
    }

    /// The top-level members that differ.
    var changedKeys: [String] {
        var seen: Set<String> = []
        return changes.map { $0.path[0] }.filter { seen.insert($0).inserted }
    }

    /// The same changes, made to a newer version of the item.
    func applied(to newer: JSON) -> JSON {
        changes.reduce(newer) { Self.setting($1.path[...], in: $0, to: $1.new) }
    }

    /// The body of a PATCH in this media type.
    ///
    /// With plain JSON nothing says whether a server merges an inner object or replaces it, so one that changed is sent
    /// whole. `required` are members that the operation takes no body without.
    func patch(as mediaType: String, required: [String] = []) -> JSON {
        if mediaType.hasPrefix("application/json-patch+json") { return JSON(changes.map(Self.operation)) }
        let nullIfRemoved = { (value: JSON) in value.exists ? value : .null }
        let needed = required.filter { !changedKeys.contains($0) }.map { (key: $0, value: edited[$0]) }
        guard mediaType.hasPrefix("application/merge-patch+json") else {
            return JSON(members: changedKeys.map { (key: $0, value: nullIfRemoved(edited[$0])) } + needed)
        }
        return changes.reduce(JSON(members: needed)) { Self.setting($1.path[...], in: $0, to: nullIfRemoved($1.new)) }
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
        let steps = change.path.map { "/" + $0.replacing("~", with: "~0").replacing("/", with: "~1") }
        let pointer = JSON(steps.joined())
        guard change.new.exists else { return ["op": "remove", "path": pointer] }
        return ["op": change.old.exists ? "replace" : "add", "path": pointer, "value": change.new]
    }

    /// A missing value removes the member. Every step is a key, even one that looks like an index.
    private static func setting(_ path: ArraySlice<String>, in object: JSON, to value: JSON) -> JSON {
        guard let key = path.first else { return value }
        var members = Array(object.members)
        let member = (key: key, value: setting(path.dropFirst(), in: object[key], to: value))
        if let index = members.firstIndex(where: { $0.key == key }) {
            members[index] = member
        } else {
            members.append(member)
        }
        return JSON(members: members)
    }
}
