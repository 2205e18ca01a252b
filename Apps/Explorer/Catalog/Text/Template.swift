/// Text with named gaps, such as `/pets/{id}` or `Bearer {{token}}`.
struct Template {
    private var pieces: [(text: String, isName: Bool)] = []
    private let braces: Int

    /// `braces` is how many stand on each side of a name.
    init(_ text: String, braces: Int = 1) {
        self.braces = braces
        let bytes = Array(text.utf8)
        let (open, close) = (UInt8(ascii: "{"), UInt8(ascii: "}"))
        var (copied, nameStart): (Int, Int?) = (0, nil)
        for (index, byte) in bytes.enumerated() where byte == open || byte == close || byte == 0x22 || byte == 0x0A {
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

    /// Each name once, in order.
    var names: [String] { pieces.filter(\.isName).map(\.text).unique { $0 } }

    /// The text with each gap filled. A gap stays as it is where `value` gives `nil`.
    func filled(literal: (String) -> String = { $0 }, _ value: (String) -> String?) -> String {
        let (open, close) = (String(repeating: "{", count: braces), String(repeating: "}", count: braces))
        return pieces.map { $0.isName ? value($0.text) ?? open + $0.text + close : literal($0.text) }.joined()
    }
}
