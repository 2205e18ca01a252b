import LibrettoCore
import LibrettoPlumbing

/// A file that only its owner can read, and that is replaced whole or not at all.
struct PrivateFile: Sendable {
    let path: String

    /// Nil if there is no such file.
    func read() throws -> Data? {
        var status = stat()
        guard stat(path, &status) == 0 else {
            if errno == ENOENT { return nil }
            throw failure("read")
        }
        guard status.st_mode & S_IFMT == S_IFREG else { throw StorageError("\(path) is not a regular file.") }
        guard access(path, R_OK) == 0 else { throw failure("read") }
        return try Data(contentsOf: URL(filePath: path))
    }

    /// Replaces the contents with `change`'s result, while other instances wait their turn.
    func update(_ change: (Data?) throws -> Data) throws { try locked { try write(change(read())) } }

    func locked(_ work: () throws -> Void) throws {
        try reportingFileErrors { try FileLock(guarding: path).holding(waiting: 10, work) }
    }

    func write(_ data: Data) throws {
        try reportingFileErrors {
            try FileLock.makeFolders(above: path)
            try AtomicFile.write(data, to: path, access: .ownerOnly)
        }
    }

    /// Says whether there was such a file.
    @discardableResult
    func remove() throws -> Bool {
        if unlink(path) == 0 { return true }
        guard errno == ENOENT else { throw failure("remove") }
        return false
    }

    /// Takes the place of `other`. If this file does not exist, neither does afterwards.
    func move(to other: PrivateFile) throws {
        if rename(path, other.path) == 0 { return }
        guard errno == ENOENT else { throw failure("move") }
        try other.remove()
    }

    private func reportingFileErrors(_ work: () throws -> Void) throws {
        do { try work() } catch let error as FileError { throw StorageError("\(error)") }
    }

    private func failure(_ verb: String, code: Int32 = errno) -> StorageError {
        StorageError("\(FileError(verb, path, code: code))")
    }
}
