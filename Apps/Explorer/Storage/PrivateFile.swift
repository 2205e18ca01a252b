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
    func update(_ change: (Data?) throws -> Data) throws {
        try makeFolder(URL(filePath: path).deletingLastPathComponent())
        // The lock is a file of its own, because the one it guards is replaced.
        let lock = open(path + ".lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard lock >= 0 else { throw failure("write") }
        defer { close(lock) }
        let deadline = ContinuousClock.now + .seconds(10)
        while flock(lock, LOCK_EX | LOCK_NB) != 0 {
            guard errno == EWOULDBLOCK || errno == EINTR else { throw failure("lock") }
            guard .now < deadline else { throw StorageError("Another libretto keeps \(path) locked. Try again.") }
            usleep(2000)
        }
        try write(change(read()))
    }

    func write(_ data: Data) throws {
        try makeFolder(URL(filePath: path).deletingLastPathComponent())
        do { try AtomicFile.write(data, to: path, access: .ownerOnly) } catch { throw StorageError("\(error)") }
    }

    private func makeFolder(_ folder: URL) throws {
        if access(folder.path, F_OK) == 0 || folder.pathComponents.count < 2 { return }
        try makeFolder(folder.deletingLastPathComponent())
        guard mkdir(folder.path, 0o700) == 0 || errno == EEXIST else { throw failure("make the folder of") }
    }

    private func failure(_ verb: String, code: Int32 = errno) -> StorageError {
        StorageError("Cannot \(verb) \(path): \(systemMessage(for: code)).")
    }
}
