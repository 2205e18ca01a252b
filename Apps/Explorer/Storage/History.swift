import LibrettoPlumbing

/// The requests that were sent, one file each, so that adding one neither reads nor writes the others.
///
/// Version 1 kept them all in one file. That file stays, and is listed last, until newer entries have pushed it out.
public struct History: Sendable {
    /// How many entries are kept.
    public static let limit: Int = 500

    /// A request, and the file that holds it.
    public struct Entry: Sendable {
        /// What was sent.
        public let request: StoredRequest
        fileprivate let path: String
    }

    private let folder: String
    private var singleFile: String { folder + ".json" }

    init(folder: String) { self.folder = folder }

    /// Newest first. A file that cannot be read is left out, with its error beside the list.
    public func entries() throws -> (entries: [Entry], errors: [any Error]) {
        var entries: [Entry] = []
        var errors: [any Error] = []
        for path in try names().reversed().map({ "\(folder)/\($0)" }) + [singleFile] where entries.count < Self.limit {
            do {
                entries += try Self.file(at: path).load().map { Entry(request: $0, path: path) }
            } catch {
                errors.append(error)
            }
        }
        return (Array(entries.prefix(Self.limit)), errors)
    }

    /// Adds an entry, and removes those past the limit.
    public func add(_ request: StoredRequest) throws {
        let older = try names()
        // The clock may have been set back.
        let newest = older.last.flatMap { Int64($0.prefix(16)) } ?? 0
        let stamp = max(Int64(Date().timeIntervalSince1970 * 1e6), newest + 1)
        let digits = String(10_000_000_000_000_000 + stamp).suffix(16)
        try Self.file(at: "\(folder)/\(digits)-\(UUID().uuidString.prefix(8)).json").writeWithoutLock([request])
        for name in older.dropLast(Self.limit - 1) { unlink("\(folder)/\(name)") }
        if older.count + 1 == Self.limit, (try? Self.file(at: singleFile).load()) != nil { unlink(singleFile) }
    }

    /// Deletes an entry.
    public func remove(_ entry: Entry) throws {
        if entry.path == singleFile {
            try Self.file(at: singleFile).update { $0.removeAll { $0 == entry.request } }
        } else if unlink(entry.path) != 0, errno != ENOENT {
            throw FileError("remove", entry.path)
        }
    }

    private static func file(at path: String) -> RecordFile<StoredRequest> {
        RecordFile(file: PrivateFile(path: path), key: "history")
    }

    /// Oldest first.
    private func names() throws -> [String] {
        guard access(folder, F_OK) == 0 else { return [] }
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
            throw FileError("read", folder)
        }
        return names.filter { $0.hasSuffix(".json") && $0.utf8.prefix(16).allSatisfy(\.isDigit) }.sorted()
    }
}
