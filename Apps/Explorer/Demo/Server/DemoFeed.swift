/// A body that is sent piece by piece, at a steady rate.
struct DemoFeed: Sendable {
    /// The most pieces in one write, so that a fast feed leaves time for the other connections.
    private static let batchLimit: Int = 200

    private let interval: Duration
    private let piece: @Sendable (Int) -> String
    private var numbers: Range<Int>
    private var due: ContinuousClock.Instant = .now

    /// `piece` gives the text for each of `numbers`.
    init(_ numbers: Range<Int>, perSecond: Int, piece: @escaping @Sendable (Int) -> String) {
        self.numbers = numbers
        self.piece = piece
        interval = .seconds(1) / perSecond
    }

    var isOver: Bool { numbers.isEmpty }

    /// The next piece and any that are overdue with it, and when they are to be sent.
    mutating func nextBatch(isChunked: Bool) -> (bytes: [UInt8], due: ContinuousClock.Instant) {
        let time = max(due, .now)
        var bytes: [UInt8] = []
        for _ in 0..<Self.batchLimit where due <= time {
            guard let number = numbers.popFirst() else { break }
            bytes += piece(number).utf8
            due += interval
        }
        guard isChunked else { return (bytes, time) }
        let chunk = bytes.isEmpty ? [] : Array("\(String(bytes.count, radix: 16))\r\n".utf8) + bytes + [0x0D, 0x0A]
        return (chunk + (isOver ? Array("0\r\n\r\n".utf8) : []), time)
    }
}
