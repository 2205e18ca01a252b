extension String {
    /// The text with everything that could drive a terminal, or reorder what it shows, spelled out: C0 controls and
    /// DEL as their pictures (`␛`), C1 controls, line separators and bidirectional controls as `<U+202E>`.
    ///
    /// - Parameter keepingLineBreaks: Leaves tabs, line feeds and CRLF pairs alone. A lone CR could overwrite a line.
    public func visible(keepingLineBreaks: Bool = false) -> String {
        if utf8.allSatisfy({ (0x20..<0x7F).contains($0) || (keepingLineBreaks && $0 == 0x0A) }) { return self }
        var result = ""
        result.reserveCapacity(utf8.count)
        var rest = unicodeScalars.makeIterator()
        var following = rest.next()
        while let scalar = following {
            following = rest.next()
            let isLayout = scalar == "\n" || scalar == "\t" || (scalar == "\r" && following == "\n")
            if !(keepingLineBreaks && isLayout), let spelling = scalar.spelling {
                result += spelling
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}

extension Unicode.Scalar {
    /// What stands for this scalar on a screen, if it may not be sent there itself.
    var spelling: String? {
        switch value {
        case 0..<0x20:
            return Unicode.Scalar(0x2400 + value).map(String.init)
        case 0x7F:
            return "␡"
        case 0x80...0x9F, 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069:
            let digits = String(value, radix: 16, uppercase: true)
            return "<U+\(String(repeating: "0", count: 4 - digits.count))\(digits)>"
        default:
            return nil
        }
    }
}
