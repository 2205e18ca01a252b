#if canImport(Glibc)
import Glibc
#elseif canImport(Darwin)
import Darwin
#endif

/// Reads a description's file without trusting its size.
enum LocalFile {
    /// A pipe is read only with `allowsPipes`, since one that a `$ref` names could block for ever.
    static func read(_ url: URL, limits: DescriptionLimits, allowsPipes: Bool) throws -> Data {
        let path = url.path(percentEncoded: false)
        func failure(_ cause: String = String(cString: strerror(errno))) -> CatalogError {
            CatalogError(.unreadable, "Cannot read \(path): \(cause).")
        }
        let file = open(path, O_RDONLY | O_CLOEXEC | (allowsPipes ? 0 : O_NONBLOCK))
        guard file >= 0 else { throw failure() }
        defer { close(file) }
        var status = stat()
        guard fstat(file, &status) == 0 else { throw failure() }
        guard allowsPipes || status.st_mode & S_IFMT == S_IFREG else { throw failure("Not a regular file") }
        guard status.st_size <= limits.maxSize else { throw limits.sizeError }
        var data = Data(capacity: Int(status.st_size))
        var buffer = [UInt8](repeating: 0, count: 64 << 10)
        while true {
            let count = readBytes(file, &buffer)
            if count == 0 { return data }
            if count < 0, errno != EINTR { throw failure() }
            data.append(contentsOf: buffer.prefix(max(count, 0)))
            guard data.count <= limits.maxSize else { throw limits.sizeError }
        }
    }
}

private func readBytes(_ file: Int32, _ buffer: inout [UInt8]) -> Int { read(file, &buffer, buffer.count) }
