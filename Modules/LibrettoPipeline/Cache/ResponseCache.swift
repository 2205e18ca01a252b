/// The stored responses of a `CacheInterceptor`, in memory or on disk. The least recently used go first.
public actor ResponseCache: CustomReflectable {
    /// A response that waits for its body to decode.
    struct Pending: Sendable {
        let entry: CacheEntry
        let version: Int
        let secrets: SecretSearch
    }

    private var memory: MemoryStore
    private var disk: DiskStore?
    /// Counts invalidations, so that a read that a write overtook is not stored. Resources share slots, to bound it.
    private var versions: [Int] = Array(repeating: 0, count: 1024)

    /// A cache in memory, of at most `memoryLimit` bytes.
    public init(memoryLimit: Int = 32 << 20) { memory = MemoryStore(limit: memoryLimit) }

    /// A cache in a private folder inside `directory`, of at most `diskLimit` bytes. Throws if that cannot be made.
    ///
    /// A response that holds a secret is kept in memory instead, within `memoryLimit`.
    public init(directory: URL, diskLimit: Int = 256 << 20, memoryLimit: Int = 32 << 20) throws {
        memory = MemoryStore(limit: memoryLimit)
        do {
            disk = try DiskStore(directory: directory, limit: diskLimit)
        } catch {
            throw NetworkError.wrapping(error, as: .file)
        }
    }

    /// Shows nothing, so that `dump` cannot reach the responses.
    public nonisolated var customMirror: Mirror { Mirror(self, children: []) }

    /// Forgets every response, those still on their way included. Throws if a file cannot be removed.
    public func removeAll() throws {
        versions = versions.map { $0 + 1 }
        memory = MemoryStore(limit: memory.limit)
        do { try disk?.removeAll() } catch { throw NetworkError.wrapping(error, as: .file) }
    }

    func entry(for key: CacheKey) -> (entry: CacheEntry?, version: Int) {
        (memory.entry(for: key) ?? disk?.entry(for: key), versions[slot(of: key.resource)])
    }

    /// Returns a note for the trace if the entry did not go where it should.
    func store(_ pending: Pending, for key: CacheKey) -> String? {
        guard pending.version == versions[slot(of: key.resource)] else { return "not stored: a write came between" }
        var note: String?
        memory.remove(key)
        if disk != nil, pending.secrets.isFound(in: pending.entry) {
            note = "not on disk: it holds a secret"
        } else if disk != nil {
            do {
                if try disk?.store(pending.entry, for: key) == true { return nil }
                note = "not on disk: it is larger than the limit"
            } catch {
                note = "not on disk: \(error)"
            }
        }
        disk?.remove(key)
        return memory.store(pending.entry, for: key) ? note : note ?? "not stored: it is larger than the limit"
    }

    func remove(_ key: CacheKey) {
        memory.remove(key)
        disk?.remove(key)
    }

    /// Returns a note for the trace if there was anything to remove.
    func invalidate(_ resource: String) -> String? {
        versions[slot(of: resource)] += 1
        let wasInMemory = memory.remove(resource: resource)
        do {
            return try disk?.remove(resource: resource) == true || wasInMemory ? "invalidated" : nil
        } catch {
            return "not invalidated: \(error)"
        }
    }

    private func slot(of resource: String) -> Int { resource.hashValue & (versions.count - 1) }
}
