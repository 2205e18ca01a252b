import LibrettoPlumbing

/// How an engine connects: whom it trusts, how it identifies itself and which way it goes.
///
/// An engine that cannot honour an option fails each call with an error that names it.
public struct ConnectionOptions: Sendable {
    /// A PEM file of the certificate authorities to trust, in place of the system's.
    public var caFile: URL?
    /// What to present to a server that asks for a certificate.
    public var clientCertificate: ClientCertificate?
    /// Base64 SHA-256 digests of public keys. Unless it is empty, the server's own key must be one of them.
    public var pinnedPublicKeys: [String]
    /// Whether the server's certificate and host name are checked. Pins hold either way.
    public var verifiesCertificates: Bool
    /// The proxy to go through.
    public var proxy: Proxy
    /// A Unix socket that takes every request, whatever host its address names.
    public var unixSocket: URL?
    /// The most connections open to one host. Further calls wait their turn, within their limits.
    public var maxConnectionsPerHost: Int

    public init(
        caFile: URL? = nil, clientCertificate: ClientCertificate? = nil, pinnedPublicKeys: [String] = [],
        verifiesCertificates: Bool = true, proxy: Proxy = .environment, unixSocket: URL? = nil,
        maxConnectionsPerHost: Int = 256
    ) {
        self.caFile = caFile
        self.clientCertificate = clientCertificate
        self.pinnedPublicKeys = pinnedPublicKeys
        self.verifiesCertificates = verifiesCertificates
        self.proxy = proxy
        self.unixSocket = unixSocket
        self.maxConnectionsPerHost = maxConnectionsPerHost
    }

    /// The pins as bare Base64, without the `sha256/` that tools put before them.
    package var pinDigests: [String] {
        pinnedPublicKeys.map { pin in
            let digest = pin.trimmed
            return digest.hasPrefix("sha256/") ? String(digest.dropFirst(7).trimmingPin) : digest
        }
    }

    /// What decides who is talking to whom, beyond the request. A cache keeps the answers to each apart.
    package var identity: [String] {
        [
            clientCertificate.map { "certificate " + $0.file.absoluteURL.path },
            unixSocket.map { "socket " + $0.absoluteURL.path }, verifiesCertificates ? nil : "unverified",
        ].compactMap(\.self)
    }

    /// Throws `InvalidRequest` or `FileError` for an option that cannot work.
    package func validate() throws {
        guard maxConnectionsPerHost > 0 else { throw InvalidRequest("maxConnectionsPerHost must be at least 1.") }
        guard pinDigests.allSatisfy({ Data(base64Encoded: $0)?.count == 32 }) else {
            throw InvalidRequest("Each of pinnedPublicKeys must be a SHA-256 digest in Base64.")
        }
        for file in [caFile, clientCertificate?.file, clientCertificate?.keyFile].compactMap(\.self) {
            guard file.isFileURL else { throw InvalidRequest("A certificate or a key needs a file URL.") }
            _ = try FileReader(file)
        }
        if let address = proxy.address { try Proxy.validate(address) }
        guard let unixSocket else { return }
        guard unixSocket.isFileURL else { throw InvalidRequest("unixSocket needs a file URL.") }
        guard proxy.address == nil else { throw InvalidRequest("A proxy and a Unix socket cannot be used together.") }
    }
}

extension Substring {
    /// A digest has 44 characters and may itself start with a slash, so only the length tells `sha256//` apart.
    fileprivate var trimmingPin: Substring { count == 45 && first == "/" ? dropFirst() : self }
}
