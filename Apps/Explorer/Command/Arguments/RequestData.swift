import ExplorerSession
import Libretto
import LibrettoPlumbing

/// The body that `-d` describes.
struct RequestData {
    /// A larger file is read while it is sent.
    private static let memoryLimit: Int = 8 << 20

    let body: RequestBody
    /// What the start of the body looks like, for when no header says.
    let contentType: String

    /// Several values are joined by `&`, as in curl. A file is sent byte for byte.
    init?(_ values: [String]) throws {
        guard let first = values.first else { return nil }
        guard values.count == 1, first.hasPrefix("@") else {
            let data = try Self.whole(values) ?? Data()
            body = .data(data)
            contentType = JSONTokens.opensContainer(data) ? "application/json" : "application/x-www-form-urlencoded"
            return
        }
        let file = try Self.open(String(first.dropFirst()))
        let start = try file.read(upTo: Self.memoryLimit)
        contentType = Self.contentType(ofFileStarting: start)
        if start.count < Self.memoryLimit {
            body = .data(start)
        } else if first != "@-", file.fileSize != nil {
            body = try .file(URL(filePath: file.name))
        } else {
            let rest = Remainder(start: start, file: file)
            body = .stream(BodyStream { try await rest.next() })
        }
    }

    /// The whole body in memory, for a request that is checked against its description.
    static func whole(_ values: [String]) throws -> Data? {
        let limit = CallLimits().maxBodySize
        let parts = try values.map { value in
            guard value.hasPrefix("@") else { return Data(value.utf8) }
            let data = try Self.open(String(value.dropFirst())).read(upTo: limit + 1)
            guard data.count <= limit else {
                throw ApplicationError("\(value) is larger than 256 MB. Send it alone, with libretto post.")
            }
            return data
        }
        return parts.count > 1 ? Data(parts.joined(separator: "&".utf8)) : parts.first
    }

    /// `-` is standard input. A file stays open until the command ends.
    private static func open(_ path: String) throws -> Descriptor {
        path == "-" ? Console.input : try Descriptor(reading: path)
    }

    private static func contentType(ofFileStarting start: Data) -> String {
        if JSONTokens.opensContainer(start) { return "application/json" }
        let isForm = start.contains(UInt8(ascii: "=")) && start.dropLast().allSatisfy { (0x21..<0x7F).contains($0) }
        return isForm ? "application/x-www-form-urlencoded" : "application/octet-stream"
    }

    private actor Remainder {
        private var start: Data?
        private let file: Descriptor

        init(start: Data, file: Descriptor) {
            self.start = start
            self.file = file
        }

        func next() throws -> Data? {
            let chunk = try start.take() ?? file.read(upTo: 256 << 10)
            return chunk.isEmpty ? nil : chunk
        }
    }
}
