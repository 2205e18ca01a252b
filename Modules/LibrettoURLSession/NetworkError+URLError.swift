import Foundation
import LibrettoErrors

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

extension NetworkError {
    /// Only the words are kept, since a `URLError` prints the whole address, secrets included.
    init(_ error: URLError) {
        let detail = error.localizedDescription
        let isVague = error.code == .unknown || error.code == .badServerResponse
        let kind = (isVague ? Kind(linuxMessage: detail) : nil) ?? Kind(error.code)
        self.init(kind, detail.hasSuffix(".") ? detail : detail + ".")
    }
}

extension NetworkError.Kind {
    /// On Linux most failures have the code `unknown`, with libcurl's words beside it.
    init?(linuxMessage message: String) {
        #if canImport(FoundationNetworking)
        let signs: [(String, Self)] = [
            ("Empty reply", .connectionLost), ("transfer closed", .connectionLost), ("bytes missing", .connectionLost),
            ("Connection reset", .connectionLost), ("Broken pipe", .connectionLost), ("HTTP/2 stream", .connectionLost),
            ("content unencoding", .invalidResponse), ("writing header", .invalidResponse),
            ("HTTP/0.9", .invalidResponse), ("chunk", .invalidResponse), ("SSL", .tls), ("certificate", .tls),
        ]
        guard let sign = signs.first(where: { message.contains($0.0) }) else { return nil }
        self = sign.1
        #else
        return nil
        #endif
    }

    init(_ code: URLError.Code) {
        switch code {
        case .notConnectedToInternet, .dataNotAllowed, .internationalRoamingOff, .callIsActive: self = .offline
        case .cannotFindHost, .dnsLookupFailed: self = .nameLookup
        case .cannotConnectToHost: self = .refused
        case .timedOut: self = .timeout
        case .networkConnectionLost, .requestBodyStreamExhausted: self = .connectionLost
        case .secureConnectionFailed, .serverCertificateHasBadDate, .serverCertificateUntrusted,
            .serverCertificateHasUnknownRoot, .serverCertificateNotYetValid, .clientCertificateRejected,
            .clientCertificateRequired, .appTransportSecurityRequiresSecureConnection:
            self = .tls
        case .badServerResponse, .cannotParseResponse, .cannotDecodeRawData, .cannotDecodeContentData:
            self = .invalidResponse
        case .badURL, .unsupportedURL, .dataLengthExceedsMaximum: self = .encoding
        default: self = .other
        }
    }
}
