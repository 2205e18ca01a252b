extension String {
    /// Replaces by code unit. `Character` matching would miss a delimiter that a combining mark follows.
    package func replacingScalars(_ target: String, with replacement: String) -> String {
        let (bytes, wanted) = (Array(utf8), Array(target.utf8))
        guard let first = wanted.first else { return self }
        var result: [UInt8] = []
        var (copied, index) = (0, 0)
        while index + wanted.count <= bytes.count {
            guard bytes[index] == first, bytes[index...].starts(with: wanted) else {
                index += 1
                continue
            }
            result += bytes[copied..<index] + replacement.utf8
            index += wanted.count
            copied = index
        }
        return copied == 0 ? self : String(decoding: result + bytes[copied...], as: UTF8.self)
    }
}

extension StringProtocol {
    /// The text without the spaces, tabs and line breaks at its ends.
    package var trimmed: String {
        func isSpace(_ byte: UInt8) -> Bool { byte == 0x20 || (0x09...0x0D).contains(byte) }
        var bytes = Array(utf8.drop(while: isSpace))
        while let last = bytes.last, isSpace(last) { bytes.removeLast() }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension String {
    package func equalsIgnoringASCIICase(_ other: String) -> Bool {
        utf8.count == other.utf8.count
            && utf8.elementsEqual(other.utf8) { $0 == $1 || ($0 ^ $1 == 0x20 && (0x61...0x7A).contains($0 | 0x20)) }
    }
}

extension StringProtocol {
    /// The text before and after the first `delimiter`, found by code unit.
    package func cut(at delimiter: Unicode.Scalar) -> (head: String, tail: String?) {
        let scalars = String(self).unicodeScalars
        guard let index = scalars.firstIndex(of: delimiter) else { return (String(self), nil) }
        return (String(scalars[..<index]), String(scalars[scalars.index(after: index)...]))
    }

    /// The pieces between each `delimiter`, empty ones included, found by code unit.
    package func pieces(between delimiter: Unicode.Scalar) -> [String] {
        String(self).unicodeScalars.split(separator: delimiter, omittingEmptySubsequences: false).map { String($0) }
    }
}
