/// Cuts HTTP/1.1 requests out of the bytes of a connection, however they are split.
struct RequestReader {
    enum Step {
        case incomplete
        case awaitsContinue
        case request(DemoRequest)
        case refused(DemoResponse)
    }

    private enum Awaited {
        case bytes(Int)
        case chunkSize
        case chunk(Int)
        case trailer
    }

    static let headLimit: Int = 64 << 10
    static let bodyLimit: Int = 16 << 20

    private var input: [UInt8] = []
    private var position: Int = 0
    private var current: DemoRequest?
    private var awaited: Awaited = Awaited.bytes(0)

    var bufferedCount: Int { input.count - position }

    mutating func append(_ bytes: some Collection<UInt8>) {
        input.removeFirst(position)
        position = 0
        input.append(contentsOf: bytes)
    }

    mutating func next() -> Step {
        do {
            if current == nil {
                guard let head = try take(until: "\r\n\r\n") else { return .incomplete }
                let request = try DemoRequest(head: head)
                awaited = try Self.framing(of: request)
                current = request
                if request[header: "expect"]?.lowercased() == "100-continue" { return .awaitsContinue }
            }
            guard try readBody(), let request = current.take() else { return .incomplete }
            return .request(request)
        } catch {
            return .refused(error)
        }
    }

    private static func framing(of request: DemoRequest) throws(DemoResponse) -> Awaited {
        let lengths = Set(request.headers.filter { $0.name == "content-length" }.map(\.value))
        if let coding = request[header: "transfer-encoding"] {
            guard coding.lowercased() == "chunked", lengths.isEmpty else { throw .malformed("Transfer-Encoding") }
            return .chunkSize
        }
        guard lengths.count <= 1, let length = UInt64(lengths.first ?? "0") else { throw .malformed("Content-Length") }
        guard length <= bodyLimit else { throw tooLarge }
        return .bytes(Int(length))
    }

    private static var tooLarge: DemoResponse { .failure(413, "The body is larger than 16 MB.") }

    private mutating func readBody() throws(DemoResponse) -> Bool {
        while true {
            switch awaited {
            case .bytes(let count):
                return moveToBody(count)
            case .chunkSize:
                guard let line = try take(until: "\r\n") else { return false }
                let digits = String(decoding: line.prefix { $0 != UInt8(ascii: ";") }, as: UTF8.self)
                guard let size = UInt32(digits, radix: 16) else { throw .malformed("chunk size") }
                guard Int(size) + (current?.body.count ?? 0) <= Self.bodyLimit else { throw Self.tooLarge }
                awaited = size == 0 ? .trailer : .chunk(Int(size))
            case .chunk(let count):
                guard bufferedCount >= count + 2, moveToBody(count) else { return false }
                guard let excess = try take(until: "\r\n"), excess.isEmpty else { throw .malformed("chunk") }
                awaited = .chunkSize
            case .trailer:
                guard let line = try take(until: "\r\n") else { return false }
                if line.isEmpty { return true }
            }
        }
    }

    private mutating func moveToBody(_ count: Int) -> Bool {
        guard bufferedCount >= count else { return false }
        current?.body += input[position..<position + count]
        position += count
        return true
    }

    private mutating func take(until delimiter: String) throws(DemoResponse) -> [UInt8]? {
        guard let end = input[position...].prefix(Self.headLimit).range(of: delimiter) else {
            if bufferedCount >= Self.headLimit { throw .failure(431, "The headers are larger than 64 KB.") }
            return nil
        }
        defer { position = end.upperBound }
        return Array(input[position..<end.lowerBound])
    }
}
