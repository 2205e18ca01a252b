/// Text with named placeholders, such as `/pets/{id}` or `Bearer {{token}}`.
public struct PlaceholderText {
    /// Text and names in turn, with text at both ends.
    public private(set) var pieces: [(text: String, isName: Bool)] = []
    private let braces: Int

    /// `braces` is how many stand on each side of a name.
    public init(_ text: String, braces: Int = 1) {
        self.braces = braces
        let bytes = Array(text.utf8)
        let open = UInt8(ascii: "{")
        let close = UInt8(ascii: "}")
        var copied = 0
        var nameStart: Int?
        for (index, byte) in bytes.enumerated() {
            // A name holds no brace, quote or line break, so a JSON object is not taken for a placeholder.
            guard byte == open || byte == close || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\n") else {
                continue
            }
            if byte == close, let start = nameStart, start < index, start - braces >= copied,
                index + braces <= bytes.count, bytes[start - braces] == open, bytes[index + braces - 1] == close
            {
                pieces.append((String(decoding: bytes[copied..<start - braces], as: UTF8.self), false))
                pieces.append((String(decoding: bytes[start..<index], as: UTF8.self), true))
                copied = index + braces
            }
            nameStart = byte == open ? index + 1 : nil
        }
        pieces.append((String(decoding: bytes[copied...], as: UTF8.self), false))
    }

    /// The text with each placeholder filled. One stays as it is where `value` gives `nil`.
    public func filled(literal: (String) -> String = { $0 }, _ value: (String) -> String?) -> String {
        let open = String(repeating: "{", count: braces)
        let close = String(repeating: "}", count: braces)
        return pieces.map { piece in
            guard piece.isName else { return literal(piece.text) }
            return value(piece.text) ?? open + piece.text + close
        }.joined()
    }
}
