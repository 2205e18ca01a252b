/// Like `AtomicFile`, it is written beside a file and takes its place on `commit`. But it has a fixed name, so that a
/// later process can go on with it, and it is locked so that only one at a time does.
public final class PartialFile {
    /// Where the bytes are kept.
    public let path: String
    /// How many there are.
    public private(set) var size: Int64
    private let target: String
    private let descriptor: Descriptor

    /// Opens the partial file of `destination`, which is empty if there was none.
    public init(for destination: String) throws {
        target = try AtomicFile.followingLinks(from: destination)
        path = try Self.path(for: destination)
        var old = stat()
        let exists = stat(target, &old) == 0
        guard !target.hasSuffix("/"), AtomicFile.descriptorNumber(named: target) == nil,
            !exists || old.st_mode & S_IFMT == S_IFREG
        else { throw FileError("resume into", destination, reason: "it is not a regular file") }
        if exists, faccessat(AT_FDCWD, target, W_OK, 0) != 0 { throw FileError("write", destination) }
        let number = open(path, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, exists ? 0o600 : 0o666)
        guard number >= 0 else { throw FileError("write", path) }
        let opened = Descriptor(number: number, name: path)
        do {
            size = try Self.lock(opened)
        } catch {
            opened.close()
            throw error
        }
        descriptor = opened
        if exists { descriptor.inherit(from: old, mode: true) }
    }

    deinit { descriptor.close() }

    /// The name of the partial file of `destination`.
    public static func path(for destination: String) throws -> String {
        try AtomicFile.followingLinks(from: destination) + ".libretto-part"
    }

    /// Adds to the end.
    public func append(_ data: Data) throws {
        // A write that fails, as on a full disk, may have added some of it.
        defer { size = descriptor.fileSize ?? size }
        try descriptor.write(data)
    }

    /// Drops all that was written, and waits for the disk, so that a power cut cannot bring it back.
    public func empty() throws {
        guard size > 0 else { return }
        guard ftruncate(descriptor.number, 0) == 0, fsync(descriptor.number) == 0 else {
            throw FileError("write", path)
        }
        size = 0
    }

    /// Puts the file in place.
    public func commit() throws {
        guard fsync(descriptor.number) == 0, rename(path, target) == 0 else { throw FileError("write", target) }
    }

    /// Removes the partial file.
    public func discard() { unlink(path) }

    /// Returns the size of the file.
    private static func lock(_ file: Descriptor) throws -> Int64 {
        let busy = FileError("write", file.name, reason: "another download is using it")
        guard flock(file.number, LOCK_EX | LOCK_NB) == 0 else {
            throw errno == EWOULDBLOCK ? busy : FileError("lock", file.name)
        }
        // Whoever held the lock may have committed the file since it was opened here.
        var opened = stat()
        var named = stat()
        guard fstat(file.number, &opened) == 0, lstat(file.name, &named) == 0, opened.st_ino == named.st_ino else {
            throw busy
        }
        guard let size = file.fileSize else { throw FileError("write", file.name, reason: "it is not a regular file") }
        return size
    }
}
