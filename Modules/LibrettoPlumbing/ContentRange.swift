/// The bytes that a 206 holds (RFC 9110, section 14.4).
public struct ContentRange {
    /// Their offsets in the whole.
    public let bytes: Range<Int64>
    /// The size of the whole.
    public let total: Int64

    /// `nil` unless the header states one valid range of a known total.
    public init?(header: String?) {
        guard case (let unit, let rest?)? = header?.cut(at: " "),
            unit.equalsIgnoringASCIICase("bytes"), case (let span, let size?) = rest.trimmed.cut(at: "/"),
            case (let start, let end?) = span.cut(at: "-"), let first = Int64(start), let last = Int64(end),
            let total = Int64(size), 0 <= first, first <= last, last < total
        else { return nil }
        bytes = first..<last + 1
        self.total = total
    }

    /// Whether they are all the bytes.
    public var isWhole: Bool { bytes == 0..<total }
}
