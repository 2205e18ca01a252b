import LibrettoPlumbing

extension ArraySlice<UInt8> {
    /// The first place where `needle` occurs.
    func range(of needle: String) -> Range<Int>? {
        guard let offset = withUnsafeBytes({ $0.firstOffset(of: needle) }) else { return nil }
        return startIndex + offset..<startIndex + offset + needle.utf8.count
    }

    var text: String { String(decoding: self, as: UTF8.self) }

    func parts(separatedBy separator: String) -> [ArraySlice<UInt8>] {
        var parts: [ArraySlice<UInt8>] = []
        var rest = self
        while let found = rest.range(of: separator) {
            parts.append(rest[..<found.lowerBound])
            rest = rest[found.upperBound...]
        }
        return parts + [rest]
    }
}
