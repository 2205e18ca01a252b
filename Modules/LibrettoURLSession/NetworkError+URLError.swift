import Foundation
import LibrettoErrors

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

extension NetworkError {
    /// Only the words are kept, since a `URLError` prints the whole address, secrets included.
    init(_ error: URLError) {
        let detail = error.localizedDescription
        self.init(Kind(error.code), detail.hasSuffix(".") ? detail : detail + ".")
    }
}

extension NetworkError.Kind {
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
