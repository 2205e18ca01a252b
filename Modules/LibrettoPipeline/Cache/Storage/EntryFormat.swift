/// An entry as a file: a line with the format's name, version and checksum, a line of JSON, and then the body.
enum EntryFormat {
    static let version: Int = 1

    private struct Head: Codable {
        /// Ties the content to its file's name, so that a misplaced file reaches nobody else.
        let variant: String
        let status: Int
        let headers: [[String]]
        let received: Double
        let initialAge: Double
        let selection: String
    }

    static func data(of entry: CacheEntry, key: CacheKey) throws -> Data {
        let head = Head(
            variant: key.variant, status: entry.status, headers: entry.headers.map { [$0.name, $0.value] },
            received: entry.received.timeIntervalSince1970, initialAge: entry.initialAge, selection: entry.selection)
        let content = try FastJSONEncoder().encode(head) + [0x0A] + entry.body
        return firstLine(for: content) + [0x0A] + content
    }

    /// `nil` for a file that is damaged, of another version, or another key's.
    static func entry(from data: Data, key: CacheKey) -> CacheEntry? {
        guard let first = data.firstIndex(of: 0x0A), let second = data[(first + 1)...].firstIndex(of: 0x0A),
            data[..<first] == firstLine(for: data[(first + 1)...]),
            let head = try? JSONDecoder().decode(Head.self, from: Data(data[(first + 1)..<second])),
            head.variant == key.variant, head.headers.allSatisfy({ $0.count == 2 }), head.initialAge >= 0
        else { return nil }
        return CacheEntry(
            status: head.status, headers: HTTPHeaders(head.headers.map { .init(name: $0[0], value: $0[1]) }),
            body: Data(data[(second + 1)...]), received: Date(timeIntervalSince1970: head.received),
            initialAge: head.initialAge, selection: head.selection)
    }

    private static func firstLine(for content: Data) -> Data {
        var checksum = FNV1a()
        checksum.add(content)
        return Data("libretto-cache \(version) \(String(checksum.value, radix: 16))".utf8)
    }
}
