#if canImport(Security)
import CryptoKit
import Foundation
import LibrettoCore
import LibrettoErrors
import Security

extension ConnectionOptions {
    /// The answer to a challenge, or `nil` to leave it to the system. Throws if the server is not to be trusted.
    func credential(for space: URLProtectionSpace) throws -> URLCredential? {
        guard space.authenticationMethod == NSURLAuthenticationMethodServerTrust, let trust = space.serverTrust,
            caFile != nil || !verifiesCertificates || !pinnedPublicKeys.isEmpty
        else { return nil }
        if let caFile {
            let authorities = Certificate.all(inPEM: String(decoding: try Data(contentsOf: caFile), as: UTF8.self))
                .compactMap { SecCertificateCreateWithData(nil, $0.der as CFData) }
            guard !authorities.isEmpty, SecTrustSetAnchorCertificates(trust, authorities as CFArray) == errSecSuccess
            else { throw NetworkError(.tls, "The file of authorities holds no certificate.") }
        }
        var failure: CFError?
        if verifiesCertificates, !SecTrustEvaluateWithError(trust, &failure) {
            throw NetworkError(.tls, "The server's certificate is not trusted.", cause: failure)
        }
        if !pinnedPublicKeys.isEmpty {
            let leaf = (SecTrustCopyCertificateChain(trust) as? [SecCertificate])?.first
            let key = leaf.flatMap { Certificate(der: SecCertificateCopyData($0) as Data).publicKey }
            guard let key, pinDigests.contains(Data(SHA256.hash(data: key)).base64EncodedString()) else {
                throw NetworkError(.tls, "The server's public key is not one of those pinned.")
            }
        }
        return URLCredential(trust: trust)
    }
}
#endif
