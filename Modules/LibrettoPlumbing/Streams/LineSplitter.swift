/// Cuts bytes that come in pieces into lines that end in LF, CRLF or CR, and drops one leading byte order mark.
///
/// A line is given as soon as its CR is there, without waiting to see whether an LF follows.
public struct LineSplitter: Sendable {
    /// What the ranges of lines refer to, until the next `append`.
    public private(set) var bytes: [UInt8] = []

    private var lineStart: Int = 0
    /// No LF lies between `lineStart` and this, and no CR before the next. They keep any byte from being searched twice.
    private var feedSearchStart: Int = 0
    private var returnSearchStart: Int = 0
    private var followsReturn: Bool = false
    private var isFirstLine: Bool = true

    /// A splitter at the start of a text.
    public init() {}

    /// The length so far of the line whose end has not come, once `nextLine` has given `nil`.
    public var unfinishedCount: Int { bytes.count - lineStart }

    /// Adds the next piece.
    public mutating func append(_ piece: Data) {
        bytes.removeFirst(lineStart)
        feedSearchStart = max(feedSearchStart - lineStart, 0)
        returnSearchStart = max(returnSearchStart - lineStart, 0)
        lineStart = 0
        bytes.append(contentsOf: piece)
    }

    /// The next whole line, without its ending.
    public mutating func nextLine() -> Range<Int>? {
        if followsReturn, lineStart < bytes.count {
            if bytes[lineStart] == 0x0A { lineStart += 1 }
            followsReturn = false
        }
        feedSearchStart = bytes.offset(of: 0x0A, from: max(feedSearchStart, lineStart))
        returnSearchStart = bytes.offset(of: 0x0D, from: max(returnSearchStart, lineStart))
        let end = min(feedSearchStart, returnSearchStart)
        guard end < bytes.count else { return nil }
        followsReturn = end == returnSearchStart
        return takeLine(to: end, endingLength: 1)
    }

    /// At the end of the text, the last line if it lacks an ending.
    public mutating func lastLine() -> Range<Int>? {
        unfinishedCount > 0 ? takeLine(to: bytes.count, endingLength: 0) : nil
    }

    private mutating func takeLine(to end: Int, endingLength: Int) -> Range<Int> {
        var start = lineStart
        if isFirstLine, bytes[start..<end].starts(with: [0xEF, 0xBB, 0xBF]) { start += 3 }
        isFirstLine = false
        lineStart = end + endingLength
        return start..<end
    }
}
