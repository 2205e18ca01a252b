#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

extension ArraySlice<UInt8> {
    /// The first place where `needle` occurs. The standard library's search is far slower on megabytes.
    func range(of needle: [UInt8]) -> Range<Int>? {
        guard let first = needle.first else { return nil }
        return withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress else { return nil }
            var offset = 0
            while offset + needle.count <= bytes.count,
                let found = memchr(base + offset, Int32(first), bytes.count - offset - needle.count + 1)
            {
                offset = UnsafeRawPointer(found) - base
                if memcmp(found, needle, needle.count) == 0 {
                    return startIndex + offset..<startIndex + offset + needle.count
                }
                offset += 1
            }
            return nil
        }
    }

    var text: String { String(decoding: self, as: UTF8.self) }

    func parts(separatedBy separator: String) -> [ArraySlice<UInt8>] {
        let needle = Array(separator.utf8)
        var (parts, rest) = ([ArraySlice<UInt8>](), self)
        while let found = rest.range(of: needle) {
            parts.append(rest[..<found.lowerBound])
            rest = rest[found.upperBound...]
        }
        return parts + [rest]
    }
}
