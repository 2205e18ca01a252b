/// A place in a text that a parser moves through.
struct ScalarReader {
    let scalars: [Unicode.Scalar]
    var position: Int = 0

    init(_ text: String) { scalars = Array(text.unicodeScalars) }

    /// `nil` at the end.
    var next: Unicode.Scalar? { position < scalars.count ? scalars[position] : nil }

    func isAt(_ text: String) -> Bool { scalars[position...].starts(with: text.unicodeScalars) }

    mutating func take() -> Unicode.Scalar? {
        guard let next else { return nil }
        position += 1
        return next
    }

    /// Moves past `text` if it comes next.
    mutating func take(_ text: String) -> Bool {
        guard isAt(text) else { return false }
        position += text.unicodeScalars.count
        return true
    }

    @discardableResult
    mutating func take(while isWanted: (Unicode.Scalar) -> Bool) -> String {
        let start = position
        while let next, isWanted(next) { position += 1 }
        return text(from: start)
    }

    mutating func takeDigits() -> String { take { ("0"..."9").contains($0) } }

    /// The number that the next `count` hexadecimal digits spell.
    mutating func takeHex(count: Int) -> UInt32? {
        let digits = scalars[position...].prefix(count)
        guard digits.count == count, digits.allSatisfy(\.properties.isASCIIHexDigit) else { return nil }
        position += count
        return UInt32(text(from: position - count), radix: 16)
    }

    /// The character of the four digits after a `\u`, with the second half if they begin a surrogate pair.
    mutating func takeUTF16Escape() -> UInt32? {
        guard let first = takeHex(count: 4) else { return nil }
        var after = self
        guard (0xD800..<0xDC00).contains(first), after.take("\\u"), let second = after.takeHex(count: 4),
            (0xDC00..<0xE000).contains(second)
        else { return first }
        self = after
        return 0x10000 + (first - 0xD800) << 10 + (second - 0xDC00)
    }

    /// What has been read since `start`.
    func text(from start: Int) -> String { String(String.UnicodeScalarView(scalars[start..<position])) }
}
