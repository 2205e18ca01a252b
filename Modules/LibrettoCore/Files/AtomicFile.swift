#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// Writes beside a file and takes its place only on `commit`, so that a failure leaves the old file whole.
package final class AtomicFile {
    private let path: String
    /// `nil` once committed, and for a device or a pipe, which is written directly because it cannot be replaced.
    private var temporary: String?
    private let descriptor: Int32

    /// `permissions` applies to a new file, less the umask. An existing file keeps its own.
    package init(_ url: URL, permissions: Int = 0o666) throws {
        guard url.isFileURL else { throw InvalidRequest("A download needs a file URL.") }
        var old = stat()
        let exists = stat(url.path, &old) == 0
        // These names stand for a descriptor that is open already, even when it leads to a regular file.
        let isDescriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd/"].contains(where: url.path.hasPrefix)
        let isSpecial = exists && (old.st_mode & S_IFMT != S_IFREG || isDescriptor)
        // Renaming asks only for the folder's permission, and would replace a file that is protected.
        guard !exists || access(url.path, W_OK) == 0 else { throw FileError("write", url.path) }
        let target = exists && !isSpecial ? url.resolvingSymlinksInPath() : url
        path = target.path
        let sibling = target.deletingLastPathComponent().appendingPathComponent(".libretto-\(UUID().uuidString)").path
        let mode = exists ? old.st_mode & 0o777 : mode_t(permissions)
        let opened =
            isSpecial
            ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : open(sibling, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
        guard opened >= 0 else { throw FileError("write", path) }
        descriptor = opened
        temporary = isSpecial ? nil : sibling
        if exists, !isSpecial { fchmod(descriptor, mode) }
    }

    deinit {
        close(descriptor)
        if let temporary { unlink(temporary) }
    }

    package func append(_ data: Data) throws {
        try data.withUnsafeBytes { bytes in
            var offset = 0
            while let start = bytes.baseAddress, offset < bytes.count {
                let count = write(descriptor, start + offset, bytes.count - offset)
                if count < 0, errno != EINTR { throw FileError("write", path) }
                offset += max(0, count)
            }
        }
    }

    /// Puts the file in place. `durably` waits for the disk first, so that a power cut leaves one whole version.
    package func commit(durably: Bool = true) throws {
        guard let temporary else { return }
        guard !durably || fsync(descriptor) == 0, rename(temporary, path) == 0 else { throw FileError("write", path) }
        self.temporary = nil
    }
}
