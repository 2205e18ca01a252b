import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What a result knows of the stream that fills it.
final class StreamState {
    enum Phase {
        case live, ended, stopped, broken
    }

    /// How much of the start is kept to infer models from.
    private static let openingSize: Int = 256 << 10

    let format: StreamFormat
    /// What one row is called. Blank lines are no rows, so a row's number need not be its line's.
    let noun: String
    let socket: LiveSocket?
    var phase: Phase = .live {
        didSet { socket?.abort() }
    }
    /// Whether the user has agreed to send on the socket.
    var mayWrite: Bool = false
    /// The next message goes after it.
    var lastSending: Task<Void, Never>?
    /// Whether the views stay at the newest row.
    var isFollowing: Bool = true
    /// Something to know about how it ended.
    var remark: String?
    var text: JoinedText = JoinedText()
    private(set) var window: StreamWindow = StreamWindow()
    private(set) var opening: Data = Data()

    init(_ format: StreamFormat) {
        self.format = format
        noun = format == .events ? "event" : "row"
        socket = nil
    }

    /// A message has its `data` as an event has.
    init(_ socket: LiveSocket) {
        format = socket.takesMessages ? .events : .jsonLines
        noun = socket.takesMessages ? "message" : "row"
        self.socket = socket
    }

    /// Such as `1,200 events · live · following`.
    var summary: [Line?] {
        let state: Line =
            switch phase {
            case .live: Line(isFollowing ? "live" : "live, G follows", .accent)
            case .ended: Line("ended")
            case .stopped: Line("stopped", .warning)
            case .broken: Line("broke off", .bad)
            }
        return [Line((window.droppedRows + window.rows.count).counted(noun), .heading), state]
    }

    var banners: [String] {
        let held = "Only the last \(window.rows.count.counted(noun)) are held. libretto get -o FILE keeps all."
        return [errorBanner, window.droppedRows > 0 ? held : nil, remark].compactMap { $0 }
    }

    private var errorBanner: String? {
        guard let number = window.firstError else { return nil }
        let later = window.errorCount > 1 ? ", and \((window.errorCount - 1).grouped) more after it" : ""
        return "The server sent an error as \(noun) \(number.grouped)\(later)."
    }

    /// What saving the bytes would write.
    var bodyName: String {
        guard window.droppedBytes > 0 else { return phase == .live ? "the body so far" : "the body" }
        return "the last \(ByteSize.rounded(window.byteCount - window.droppedBytes)) of the body"
    }

    func append(_ more: StreamWindow) {
        if opening.count < Self.openingSize, window.droppedBytes + more.droppedBytes == 0 {
            opening += more.body.prefix(Self.openingSize - opening.count)
        }
        window.append(more)
    }
}
