import LibrettoPlumbing

/// Which version of which resource a partial file holds the start of. It is stored beside that file, as JSON.
struct ResumeRecord: Codable, Equatable {
    private static let currentVersion: Int = 1
    /// When a signed link is valid, as CloudFront and Azure name it.
    private static let signingNames: Set<String> = ["expires", "policy", "se", "st", "ske", "skt"]

    private(set) var version: Int = Self.currentVersion
    /// A digest of the address and the headers that were sent, which may hold a secret.
    let address: String
    /// A digest of the address that answered, without the parts of a signed link that change each time.
    let source: String
    /// A strong `ETag`, or else a strong `Last-Modified`.
    let validator: String
    /// The size of the whole, if the server stated it.
    var length: Int64?

    /// `nil` if a later response could not be shown to be more of the same bytes.
    init?(_ response: NetworkResponse, to request: NetworkRequest) {
        // Ranges count compressed bytes, and the file holds inflated ones.
        let coding = response.headers["Content-Encoding"] ?? "identity"
        guard response.status == 200, coding.equalsIgnoringASCIICase("identity"),
            let validator = Self.strongValidator(in: response.headers)
        else { return nil }
        address = Self.address(of: request)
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
        let record = try? JSONDecoder().decode(ResumeRecord.self, from: data)
        return record.flatMap { $0.validator.unicodeScalars.contains(where: \.isControl) ? nil : $0 }
    }

    func write(to path: String) throws {
        try AtomicFile.write(JSONEncoder().encode(self), to: path, access: .ownerOnly)
    }

    func isFor(_ request: NetworkRequest) -> Bool { address == Self.address(of: request) }

    /// The range of a part, if it goes on from `offset` in this very version. Some servers ignore `If-Range`.
    func continuation(in response: NetworkResponse, ofVersion stated: String?, from offset: Int64) -> ContentRange? {
        let coding = response.headers["Content-Encoding"] ?? "identity"
        guard let range = response.contentRange, range.bytes.lowerBound == offset,
            range.total == length ?? range.total,
            stated == validator,
            source == Self.source(of: response), coding.equalsIgnoringASCIICase("identity")
        else { return nil }
        return range
    }

    /// One that `If-Range` may carry (RFC 9110, sections 13.1.5 and 8.8.2.2).
    private static func strongValidator(in headers: HTTPHeaders) -> String? {
        // A file that was sent in the second of its last change could change again within that second. nginx's ETag is
        // only that time and the size, so it would not show the change either.
        let modified = headers["Last-Modified"].flatMap(HTTPDate.parse)
        let age = modified.flatMap { modified in headers["Date"].flatMap(HTTPDate.parse)?.timeIntervalSince(modified) }
        if let age, age < 1 { return nil }
        if let tag = headers["ETag"] { return tag.isEmpty || tag.hasPrefix("W/") ? nil : tag }
        return age == nil ? nil : headers["Last-Modified"]
    }

    /// A header such as `X-Tenant` may choose the file. A credential may be renewed between two runs.
    private static func address(of request: NetworkRequest) -> String {
        let choices = request.headers.filter { !$0.isNamed("Accept-Encoding") && SecretName($0.name) == .none }
        let lines = choices.map { "\n\($0.name.lowercased()): \($0.value)" }.sorted()
        return digest(request.url.absoluteString + lines.joined())
    }

    private static func source(of response: NetworkResponse) -> String {
        var parts = URLParts(response.url?.absoluteString ?? "")
        parts.queryPieces.removeAll { piece in
            let name = piece.cut(at: "=").head.lowercased()
            return SecretName(name) != .none || name.hasPrefix("x-amz-") || name.hasPrefix("x-goog-")
                || signingNames.contains(name)
        }
        return digest(parts.text)
    }

    private static func digest(_ text: String) -> String {
        var hash = FNV1a()
        hash.add(Data(text.utf8))
        return String(hash.value, radix: 16)
    }
}
