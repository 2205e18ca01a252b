extension String {
    /// The text with everything that could drive a terminal, or reorder what it shows, spelled out: C0 controls and
    /// DEL as their pictures (`␛`), C1 controls, line separators and bidirectional controls as `<U+202E>`.
    ///
    /// - Parameter keepingLineBreaks: Leaves tabs, line feeds and CRLF pairs alone. A lone CR could overwrite a line.
    public func visible(keepingLineBreaks: Bool = false) -> String {
        replacingControls(keepingLineBreaks: keepingLineBreaks, with: \.picture)
    }
}

extension Unicode.Scalar {
    /// What stands for a control character on a screen.
    var picture: String {
        if value < 0x20, let picture = Unicode.Scalar(0x2400 + value) { return String(picture) }
        return value == 0x7F ? "␡" : "<U+\(hexDigits)>"
    }
}
