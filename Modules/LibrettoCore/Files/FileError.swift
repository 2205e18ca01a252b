#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// A local file could not be read or written.
package struct FileError: Error, CustomStringConvertible {
    package let description: String

    package init(_ action: String, _ path: String, reason: String) {
        description = "Cannot \(action) \(path): \(reason)."
    }

    /// Takes the reason from `errno`.
    package init(_ action: String, _ path: String, code: Int32 = errno) {
        self.init(action, path, reason: String(cString: strerror(code)))
    }
}
