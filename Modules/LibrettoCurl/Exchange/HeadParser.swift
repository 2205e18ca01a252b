import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// Reads a response's status and headers from the lines that libcurl hands over, passing over interim responses.
struct HeadParser {
    private(set) var status: Int = 0
    private(set) var fields: [HTTPHeaders.Field] = []
    private(set) var isMultiplexed: Bool = false
    private(set) var hasCoding: Bool = false
    private var declaredLength: Int64?
    private var isChunked: Bool = false
    private var size: Int = 0

    private static let sizeLimit: Int = 256 << 10

    /// libcurl misreads such a field, and would end the body in the wrong place.
    private static var unclearFraming: NetworkError {
        NetworkError(
            .invalidResponse,
            "The response's Content-Length or Transfer-Encoding is folded, or has a space before its colon.")
    }

    /// The size of the body on the wire, if the headers tell it.
    var contentLength: Int64? { isChunked ? nil : declaredLength }

    /// Takes one line, and says whether it ended the final headers.
    mutating func take(_ line: UnsafeRawBufferPointer) throws -> Bool {
        size += line.count
        guard size <= Self.sizeLimit else {
            throw NetworkError(.tooLarge, cause: TransportFault.headersTooLarge)
        }
        let text = Self.trim(line[...])
        if status == 0 {
            try takeStatus(text)
        } else if line.first == 0x20 || line.first == 0x09 {
            // An obsolete folded line continues the field before it.
            if let last = fields.indices.last, !text.isEmpty {
                guard !["Content-Length", "Transfer-Encoding"].contains(where: fields[last].isNamed) else {
                    throw Self.unclearFraming
                }
                fields[last].value += (fields[last].value.isEmpty ? "" : " ") + Self.string(text)
            }
        } else if text.isEmpty {
            if status >= 200 || status == 101 { return true }
            self = HeadParser(size: size)
        } else if let colon = text.firstIndex(of: UInt8(ascii: ":")) {
            let name = Self.string(Self.trim(text[..<colon]))
            try add(HTTPHeaders.Field(name: name, value: Self.string(Self.trim(text[(colon + 1)...]))), colon: colon)
        }
        return false
    }

    private mutating func takeStatus(_ text: UnsafeRawBufferPointer) throws {
        let digits = text.drop { $0 != 0x20 }.drop { $0 == 0x20 }.prefix { (0x30...0x39).contains($0) }
        guard text.count > 5, digits.count == 3, digits.first != 0x30 else {
            throw NetworkError(.invalidResponse, "The response has no valid status line.")
        }
        status = digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
        isMultiplexed = text[5] != UInt8(ascii: "1")
        fields.reserveCapacity(12)
    }

    private mutating func add(_ field: HTTPHeaders.Field, colon: Int) throws {
        fields.append(field)
        switch field.name.utf8.count {
        case 14 where field.isNamed("Content-Length"):
            guard colon == 14 else { throw Self.unclearFraming }
            if declaredLength == nil, let number = Int64(field.value), number >= 0 {
                declaredLength = number
                return
            }
            for number in field.value.pieces(between: ",").map({ Int64($0.trimmed) }) {
                guard let number, number >= 0, number == declaredLength ?? number else {
                    throw NetworkError(.invalidResponse, "The response's Content-Length is not one valid number.")
                }
                declaredLength = number
            }
        case 16 where field.isNamed("Content-Encoding"):
            hasCoding = true
        case 17 where field.isNamed("Transfer-Encoding") && !field.value.equalsIgnoringASCIICase("identity"):
            guard colon == 17 else { throw Self.unclearFraming }
            guard field.value.equalsIgnoringASCIICase("chunked") else {
                throw NetworkError(.invalidResponse, "The response has a transfer coding other than chunked.")
            }
            isChunked = true
        default: break
        }
    }

    private static func trim(_ bytes: Slice<UnsafeRawBufferPointer>) -> UnsafeRawBufferPointer {
        func isSpace(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x09 || byte == 0x0D || byte == 0x0A }
        var (start, end) = (bytes.startIndex, bytes.endIndex)
        while start < end, isSpace(bytes[start]) { start += 1 }
        while start < end, isSpace(bytes[end - 1]) { end -= 1 }
        return UnsafeRawBufferPointer(rebasing: bytes[start..<end])
    }

    private static func string(_ bytes: UnsafeRawBufferPointer) -> String {
        if bytes.reduce(0, |) < 0x80 { return String(decoding: bytes, as: UTF8.self) }
        return String(validating: bytes, as: UTF8.self) ?? String(latin1: bytes)
    }
}

extension HeadParser {
    private init(size: Int) {
        self.init()
        self.size = size
    }
}
