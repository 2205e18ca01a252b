import LibrettoPlumbing

/// Which version of which resource a partial file holds the start of. It is stored beside that file, as JSON.
struct ResumeRecord: Codable, Equatable {
    private static let currentVersion: Int = 1

    private(set) var version: Int = Self.currentVersion
    /// A digest of the address that was asked for, which may hold a secret.
    let address: String
    /// A digest of the address that answered, without its query, which a signed link changes each time.
    let source: String
    /// A strong `ETag`, or else a strong `Last-Modified`.
    let validator: String
    /// The size of the whole, if the server stated it.
    let length: Int64?

    /// `nil` if a later response could not be shown to be more of the same bytes.
    init?(_ response: NetworkResponse, to request: NetworkRequest) {
        // Ranges count compressed bytes, and the file holds inflated ones.
        let coding = response.headers["Content-Encoding"] ?? "identity"
        guard response.status == 200, coding.equalsIgnoringASCIICase("identity"),
            let validator = Self.strongValidator(in: response.headers)
        else { return nil }
        address = Self.digest(request.url.absoluteString)
        source = Self.source(of: response)
        self.validator = validator
        length = response.headers["Content-Length"].flatMap { Int64($0) }
    }

    /// `nil` if there is none or it is damaged. Throws for one from a later release, which must be left as it is.
    static func read(at path: String) throws -> ResumeRecord? {
        struct Versioned: Decodable { let version: Int }
        guard let data = try? FileReader(URL(filePath: path)).read(upTo: 1 << 20),
            let version = try? JSONDecoder().decode(Versioned.self, from: data).version
        else { return nil }
        guard version <= currentVersion else {
            throw FileError("read", path, reason: "a later version of Libretto wrote it. Upgrade, or remove it")
        }
        return try? JSONDecoder().decode(ResumeRecord.self, from: data)
    }

    func write(to path: String) throws {
        try AtomicFile.write(JSONEncoder().encode(self), to: path, access: .ownerOnly)
    }

    func isFor(_ request: NetworkRequest) -> Bool { address == Self.digest(request.url.absoluteString) }

    /// The range of a 206, if it goes on from `offset` in this very version. Some servers ignore `If-Range`.
    func continuation(in response: NetworkResponse, from offset: Int64) -> ContentRange? {
        let coding = response.headers["Content-Encoding"] ?? "identity"
        guard let range = ContentRange(response), range.bytes.lowerBound == offset,
            range.total == length ?? range.total,
            (response.headers["ETag"] ?? response.headers["Last-Modified"]) == validator,
            source == Self.source(of: response), coding.equalsIgnoringASCIICase("identity")
        else { return nil }
        return range
    }

    /// One that `If-Range` may carry (RFC 9110, sections 13.1.5 and 8.8.2.2).
    private static func strongValidator(in headers: HTTPHeaders) -> String? {
        if let tag = headers["ETag"] { return tag.isEmpty || tag.hasPrefix("W/") ? nil : tag }
        // A file that was sent in the second of its last change could change again within that second.
        guard let text = headers["Last-Modified"], let modified = HTTPDate.parse(text),
            let sent = headers["Date"].flatMap(HTTPDate.parse), sent >= modified + 1
        else { return nil }
        return text
    }

    private static func source(of response: NetworkResponse) -> String {
        digest(response.url?.absoluteString.cut(at: "?").head ?? "")
    }

    private static func digest(_ text: String) -> String {
        var hash = FNV1a()
        hash.add(Data(text.utf8))
        return String(hash.value, radix: 16)
    }
}
