/// Follows libcurl's log for proof that an HTTP/2 server did not process a request, which makes a second send safe.
///
/// libcurl resends such a request just as it resends one whose answer was lost, and only its log tells the two apart.
/// Should the wording change, the request fails instead of being sent again.
struct RefusalLog {
    /// The two ends of the connection that the request is on.
    private(set) var connection: ConnectionEnds?
    private var stream: Int?
    private(set) var isRefused: Bool = false

    init(connection: ConnectionEnds? = nil) { self.connection = connection }

    /// Takes one line. If it says that the connection is being retired, returns the last stream that is processed.
    mutating func take(_ line: UnsafeRawBufferPointer) -> Int? {
        func number(after start: String) -> Int? {
            guard line.starts(with: start.utf8) else { return nil }
            return Self.number(startOf: line.dropFirst(start.utf8.count))
        }
        let isNamedRefusal =
            number(after: "HTTP/2 stream ") != nil && line.firstRange(of: " refused by server".utf8) != nil
        if isNamedRefusal || line.starts(with: "REFUSED_STREAM".utf8) {
            (connection, isRefused) = (nil, true)
        } else if line.starts(with: "Connection died".utf8) {
            connection = nil
        } else if let opened = number(after: "Using Stream ID: ") ?? number(after: "[HTTP/2] [") {
            stream = stream ?? opened
        } else if number(after: "received GOAWAY, error=") ?? number(after: "recveived GOAWAY, error=") != nil {
            // The second spelling is that of libcurl 7.88.
            return line.lastIndex(of: UInt8(ascii: "=")).flatMap { Self.number(startOf: line[($0 + 1)...]) }
        }
        return nil
    }

    mutating func retire(connection retired: ConnectionEnds, after last: Int) {
        if connection == retired, let stream, stream > last { isRefused = true }
    }

    private static func number(startOf bytes: Slice<UnsafeRawBufferPointer>) -> Int? {
        Int(String(decoding: bytes.prefix { (0x30...0x39).contains($0) }, as: UTF8.self))
    }
}
