extension String {
    /// Replaces by code unit. `Character` matching would miss a delimiter that a combining mark follows.
    package func replacingScalars(_ target: String, with replacement: String) -> String {
        String(decoding: Array(utf8).replacing(Array(target.utf8), with: replacement.utf8), as: UTF8.self)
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
