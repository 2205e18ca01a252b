import LibrettoPlumbing

/// Reads a regular file from start to end, and fails if its size changes on the way.
package final class FileReader {
    package let size: Int64
    private let path: String
    private let descriptor: Int32
    private var offset: Int64 = 0

    package init(_ url: URL, expectedSize: Int64? = nil) throws {
        guard url.isFileURL else { throw InvalidRequest("An upload needs a file URL.") }
        path = url.path
        // Without O_NONBLOCK, opening a pipe would wait for a writer.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw FileError("read", path) }
        var status = stat()
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
            close(descriptor)
            throw FileError("read", path, reason: "it is not a regular file")
        }
        self.descriptor = descriptor
        size = expectedSize ?? Int64(status.st_size)
        if size != status.st_size { throw changed }
    }

    deinit { close(descriptor) }

    /// Fills the start of `buffer` and returns the count, which is 0 at the end.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        while true {
            let count = pread(descriptor, buffer.baseAddress, buffer.count, off_t(offset))
            if count < 0, errno == EINTR { continue }
            guard count >= 0 else { throw FileError("read", path) }
            offset += Int64(count)
            guard offset <= size, count > 0 || offset == size else { throw changed }
            return count
        }
    }

    /// The next bytes, or `nil` at the end.
    package func read(upTo limit: Int) throws -> Data? {
        var data = Data(count: Int(min(Int64(limit), size - offset + 1)))
        data.count = try data.withUnsafeMutableBytes { try read(into: $0) }
        return data.isEmpty ? nil : data
    }

    private var changed: FileError { FileError("read", path, reason: "its size changed after the request was built") }
}
