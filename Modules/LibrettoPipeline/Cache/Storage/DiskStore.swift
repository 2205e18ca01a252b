import LibrettoPlumbing

/// Entries as files, `responses-v1/RESOURCE/VARIANT`, within a limit in bytes. A file's date is its last use.
///
/// It keeps no index, so several processes can share the folder.
struct DiskStore {
    private struct File {
        let url: URL
        let size: Int
        let lastUse: Date
    }

    /// What an entry's folder takes up. Without it, countless tiny entries would fit.
    private static let overhead: Int = 4096

    private let root: URL
    private let limit: Int
    /// What the last count found, plus all that this store has written since.
    private var estimate: Int = 0

    init(directory: URL, limit: Int) throws {
        guard directory.isFileURL else { throw NetworkError(.file, "The cache's directory must be a file URL.") }
        root = directory.appending(path: "responses-v\(EntryFormat.version)")
        self.limit = max(limit, 0)
        try makeRoot()
        makeRoom(for: 0)
    }

    /// A file that cannot be read, or is damaged, is a miss.
    func entry(for key: CacheKey) -> CacheEntry? {
        let url = url(of: key)
        guard let reader = try? FileReader(url), reader.size <= limit else { return nil }
        var data = Data()
        while let chunk = try? reader.read(upTo: Int(reader.size) + 1) { data.append(chunk) }
        guard let entry = EntryFormat.entry(from: data, key: key) else { return nil }
        touch(url)
        return entry
    }

    /// Returns `false` for an entry larger than the whole store.
    mutating func store(_ entry: CacheEntry, for key: CacheKey) throws -> Bool {
        let data = try EntryFormat.data(of: entry, key: key)
        let size = data.count + Self.overhead
        guard size <= limit else { return false }
        // First, so that the new file inherits nothing from whatever lies in its place.
        remove(key)
        if size > limit - estimate { makeRoom(for: size) }
        let url = url(of: key)
        try makeRoot()
        try PrivateFolder.make(url.deletingLastPathComponent())
        let file = try AtomicFile(path: url.path, access: .ownerOnly)
        try file.append(data)
        // The checksum catches a file that a power cut left incomplete.
        try file.commit(durably: false)
        touch(url)
        estimate += size
        return true
    }

    func remove(_ key: CacheKey) { remove(file: url(of: key)) }

    /// Returns whether there was any entry.
    func remove(resource: String) throws -> Bool {
        let folder = root.appending(path: resource)
        guard FileManager.default.fileExists(atPath: folder.path) else { return false }
        try FileManager.default.removeItem(at: folder)
        return true
    }

    mutating func removeAll() throws {
        try makeRoot()
        for name in try FileManager.default.contentsOfDirectory(atPath: root.path) { _ = try remove(resource: name) }
        estimate = 0
    }

    /// Counts the files. If `size` does not fit, frees a tenth more, so that a full store is not counted every time.
    private mutating func makeRoom(for size: Int) {
        let files = children(of: root).flatMap(children).compactMap { url -> File? in
            guard let attributes = try? FileManager.default.attributesOfItem(atPath: url.path) else { return nil }
            let length = (attributes[.size] as? UInt64).map { Int(min($0, UInt64(Int.max >> 4), 1 << 40)) } ?? 0
            return File(url: url, size: length + Self.overhead, lastUse: attributes[.modificationDate] as? Date ?? .now)
        }
        estimate = files.reduce(0) { $0 + $1.size }
        guard size > limit - estimate - limit / 20 else { return }
        for file in files.sorted(by: { $0.lastUse < $1.lastUse }) where estimate + size > limit - limit / 10 {
            remove(file: file.url)
            estimate -= file.size
        }
    }

    private func url(of key: CacheKey) -> URL { root.appending(path: key.resource).appending(path: key.variant) }

    /// Links are not followed, so that nothing outside the store is ever removed.
    private func children(of folder: URL) -> [URL] {
        let type = try? FileManager.default.attributesOfItem(atPath: folder.path)[.type] as? FileAttributeType
        let names = type == .typeDirectory ? try? FileManager.default.contentsOfDirectory(atPath: folder.path) : nil
        return (names ?? []).map { folder.appending(path: $0) }
    }

    private func remove(file: URL) {
        try? FileManager.default.removeItem(at: file)
        PrivateFolder.removeIfEmpty(file.deletingLastPathComponent())
    }

    private func touch(_ url: URL) {
        try? FileManager.default.setAttributes([.modificationDate: Date()], ofItemAtPath: url.path)
    }

    /// Also before each write, because cache folders get cleaned while programs run.
    private func makeRoot() throws {
        try? FileManager.default.createDirectory(
            at: root.deletingLastPathComponent(), withIntermediateDirectories: true)
        try PrivateFolder.make(root)
    }
}
