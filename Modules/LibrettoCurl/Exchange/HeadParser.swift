import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// Reads a response's status and headers from the lines that libcurl hands over, passing over interim responses.
struct HeadParser {
    private typealias Bytes = UnsafeBufferPointer<UInt8>

    private(set) var status: Int = 0
    private(set) var isMultiplexed: Bool = false
    private(set) var hasCoding: Bool = false
    private var declaredLength: Int64?
    private(set) var isChunked: Bool = false
    private var size: Int = 0
    /// In the form that `HTTPHeaders(lines:)` takes.
    private var lines: [UInt8] = []
    /// Whether the last field says where the body ends, or `nil` before the first.
    private var lastIsFraming: Bool?
    private var lastValueIsEmpty: Bool = false

    private static let sizeLimit: Int = 256 << 10

    /// libcurl misreads such a field, and would end the body in the wrong place.
    private static var unclearFraming: NetworkError {
        NetworkError(
            .invalidResponse,
            "The response's Content-Length or Transfer-Encoding is folded, or has a space before its colon.")
    }

    /// The size of the body on the wire, if the headers tell it.
    var contentLength: Int64? { isChunked ? nil : declaredLength }

    var headers: HTTPHeaders { HTTPHeaders(lines: lines) }

    /// Takes one line, and says whether it ended the final headers.
    mutating func take(_ line: UnsafeRawBufferPointer) throws -> Bool {
        size += line.count
        guard size <= Self.sizeLimit else {
            throw NetworkError(.tooLarge, cause: TransportFault.headersTooLarge)
        }
        let text = Self.trim(line.assumingMemoryBound(to: UInt8.self)[...])
        if status == 0 {
            try takeStatus(text)
        } else if line.first == 0x20 || line.first == 0x09 {
            try continueField(with: text)
        } else if text.isEmpty {
            if status >= 200 || status == 101 { return true }
            self = HeadParser(size: size)
        } else if let colon = text.firstIndex(of: UInt8(ascii: ":")) {
            try addField(Self.trim(text[..<colon]), value: Self.trim(text[(colon + 1)...]), colon: colon)
        }
        return false
    }

    private mutating func takeStatus(_ text: Bytes) throws {
        let digits = text.drop { $0 != 0x20 }.drop { $0 == 0x20 }.prefix { (0x30...0x39).contains($0) }
        guard text.count > 5, digits.count == 3, digits.first != 0x30 else {
            throw NetworkError(.invalidResponse, "The response has no valid status line.")
        }
        status = digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
        isMultiplexed = text[5] != UInt8(ascii: "1")
        lines.reserveCapacity(512)
    }

    /// An obsolete folded line continues the field before it.
    private mutating func continueField(with text: Bytes) throws {
        guard let lastIsFraming, !text.isEmpty else { return }
        guard !lastIsFraming else { throw Self.unclearFraming }
        lines.removeLast()
        if !lastValueIsEmpty { lines.append(UInt8(ascii: " ")) }
        finishLine(with: text)
    }

    private mutating func addField(_ name: Bytes, value: Bytes, colon: Int) throws {
        lines += name
        lines.append(UInt8(ascii: ":"))
        finishLine(with: value)
        lastIsFraming = false
        switch name.count {
        case 14 where name.equalsIgnoringASCIICase("Content-Length"):
            lastIsFraming = true
            guard colon == name.count else { throw Self.unclearFraming }
            try takeLength(String(decoding: value, as: UTF8.self))
        case 16 where name.equalsIgnoringASCIICase("Content-Encoding"):
            hasCoding = true
        case 17 where name.equalsIgnoringASCIICase("Transfer-Encoding"):
            lastIsFraming = true
            if value.equalsIgnoringASCIICase("identity") { return }
            guard colon == name.count else { throw Self.unclearFraming }
            guard value.equalsIgnoringASCIICase("chunked") else {
                throw NetworkError(.invalidResponse, "The response has a transfer coding other than chunked.")
            }
            isChunked = true
        default: break
        }
    }

    private mutating func finishLine(with value: Bytes) {
        lines += value
        lines.append(UInt8(ascii: "\n"))
        lastValueIsEmpty = value.isEmpty
    }

    private mutating func takeLength(_ value: String) throws {
        if declaredLength == nil, let number = Int64(value), number >= 0 {
            declaredLength = number
            return
        }
        for number in value.pieces(between: ",").map({ Int64($0.trimmed) }) {
            guard let number, number >= 0, number == declaredLength ?? number else {
                throw NetworkError(.invalidResponse, "The response's Content-Length is not one valid number.")
            }
            declaredLength = number
        }
    }

    private static func trim(_ bytes: Slice<Bytes>) -> Bytes {
        func isSpace(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x09 || byte == 0x0D || byte == 0x0A }
        var (start, end) = (bytes.startIndex, bytes.endIndex)
        while start < end, isSpace(bytes[start]) { start += 1 }
        while start < end, isSpace(bytes[end - 1]) { end -= 1 }
        return Bytes(rebasing: bytes[start..<end])
    }
}

extension HeadParser {
    private init(size: Int) {
        self.init()
        self.size = size
    }
}
