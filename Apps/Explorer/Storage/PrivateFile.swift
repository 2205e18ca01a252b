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
            throw readFailure
        }
        guard status.st_mode & S_IFMT == S_IFREG else { throw StorageError("\(path) is not a regular file.") }
        guard access(path, R_OK) == 0 else { throw readFailure }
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

    private func reportingFileErrors(_ work: () throws -> Void) throws {
        do { try work() } catch let error as FileError { throw StorageError("\(error)") }
    }

    private var readFailure: StorageError { StorageError("\(FileError("read", path))") }
}
