/// Entries in memory, within a limit in bytes.
struct MemoryStore {
    private struct Slot {
        let entry: CacheEntry
        var lastUse: Int
    }

    let limit: Int
    private var slots: [String: [CacheKey: Slot]] = [:]
    private var size: Int = 0
    private var uses: Int = 0

    init(limit: Int) { self.limit = limit }

    mutating func entry(for key: CacheKey) -> CacheEntry? {
        uses += 1
        slots[key.resource]?[key]?.lastUse = uses
        return slots[key.resource]?[key]?.entry
    }

    /// Returns `false` for an entry larger than the whole store.
    mutating func store(_ entry: CacheEntry, for key: CacheKey) -> Bool {
        remove(key)
        guard entry.size <= limit else { return false }
        if entry.size > limit - size {
            // A tenth more than needed, so that a full store is not sorted for every entry.
            for (old, _) in slots.values.joined().sorted(by: { $0.value.lastUse < $1.value.lastUse }) {
                if size + entry.size > limit - limit / 10 { remove(old) }
            }
        }
        uses += 1
        slots[key.resource, default: [:]][key] = Slot(entry: entry, lastUse: uses)
        size += entry.size
        return true
    }

    mutating func remove(_ key: CacheKey) {
        size -= slots[key.resource]?.removeValue(forKey: key)?.entry.size ?? 0
        if slots[key.resource]?.isEmpty == true { slots[key.resource] = nil }
    }

    /// Returns whether there was any entry.
    mutating func remove(resource: String) -> Bool {
        guard let removed = slots.removeValue(forKey: resource) else { return false }
        size -= removed.values.reduce(0) { $0 + $1.entry.size }
        return true
    }
}
