import CCurl
import LibrettoErrors
import LibrettoPlumbing

extension NetworkError {
    /// `CURLE_TOO_LARGE`, which headers before libcurl 8.6 lack.
    private static let tooLargeCode: UInt32 = 100

    static var outOfMemory: NetworkError { NetworkError(.other, "There is not enough memory for the call.") }

    static var notResent: NetworkError {
        NetworkError(
            .connectionLost, "The connection closed before any answer came, and the request is not safe to send again.")
    }

    static func system(_ action: String, code: Int32) -> NetworkError {
        NetworkError(.other, "Cannot \(action): \(String(cString: strerror(code))).")
    }

    init(_ code: CURLcode, on easy: EasyHandle, wasSent: Bool) {
        let tunnelStatus = libretto_get_long(easy.pointer, CURLINFO_HTTP_CONNECTCODE)
        if !wasSent, tunnelStatus >= 300 {
            // A 407 has the kind that it has over plain http. Asking again would not help.
            let kind: Kind = tunnelStatus == 407 ? .clientError : .refused
            self.init(kind, cause: TransportFault.tunnelRefused(status: tunnelStatus))
            return
        }
        // libcurl has these for headers that it cannot hold.
        if wasSent,
            code == CURLE_OUT_OF_MEMORY || code.rawValue == Self.tooLargeCode
                || easy.message.hasPrefix("Too large response headers")
        {
            self.init(.tooLarge, cause: TransportFault.headersTooLarge)
            return
        }
        let number = Int32(truncatingIfNeeded: libretto_get_long(easy.pointer, CURLINFO_OS_ERRNO))
        let message = easy.message
        var detail = message.isEmpty ? String(cString: curl_easy_strerror(code)) : message
        if code == CURLE_COULDNT_CONNECT, number != 0 { detail += " (\(String(cString: strerror(number))))" }
        if easy.transfer?.lane?.proxy != nil, !wasSent { detail += ", going through a proxy" }
        var kind = Kind(code, systemError: number, message: message)
        if let socket = easy.unixSocket, !wasSent { detail += ", going through the socket \(socket)" }
        if wasSent, code == CURLE_BAD_FUNCTION_ARGUMENT {
            kind = .invalidResponse
            detail = "The response has a malformed header line"
        }
        // These kinds promise that nothing was sent, but this was the connection for a second send.
        if wasSent, [.refused, .nameLookup, .offline].contains(kind) { kind = .connectionLost }
        self.init(kind, detail.hasSuffix(".") ? detail : detail + ".")
    }
}

extension NetworkError.Kind {
    init(_ code: CURLcode, systemError: Int32, message: String) {
        switch code {
        case CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_RESOLVE_PROXY: self = .nameLookup
        case CURLE_COULDNT_CONNECT:
            let isUnreachable = [ENETUNREACH, ENETDOWN, EHOSTUNREACH, EADDRNOTAVAIL].contains(systemError)
            self = isUnreachable ? .offline : systemError == ETIMEDOUT ? .timeout : .refused
        case CURLE_PROXY: self = .refused
        case CURLE_OPERATION_TIMEDOUT: self = .timeout
        case CURLE_SSL_CONNECT_ERROR where Self.tellsOfHangUp(message): self = .connectionLost
        case CURLE_SSL_CONNECT_ERROR, CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CERTPROBLEM, CURLE_SSL_CIPHER,
            CURLE_SSL_CACERT_BADFILE, CURLE_SSL_ISSUER_ERROR, CURLE_SSL_PINNEDPUBKEYNOTMATCH,
            CURLE_SSL_INVALIDCERTSTATUS, CURLE_SSL_CLIENTCERT:
            self = .tls
        // Later versions of libcurl give this for a client certificate's key that cannot be used.
        case CURLE_BAD_FUNCTION_ARGUMENT where message.lowercased().contains("private key"): self = .tls
        case CURLE_RECV_ERROR, CURLE_SEND_ERROR:
            // libcurl has one code for all that goes wrong while reading. Under TLS 1.3 that takes in the handshake.
            if message.contains("alert") {
                self = .tls
            } else if message.contains("CONNECT") {
                self = .refused
            } else {
                self = message.contains("chunk") ? .invalidResponse : .connectionLost
            }
        case CURLE_GOT_NOTHING, CURLE_PARTIAL_FILE, CURLE_HTTP2, CURLE_HTTP2_STREAM, CURLE_SEND_FAIL_REWIND:
            self = .connectionLost
        case CURLE_WEIRD_SERVER_REPLY, CURLE_UNSUPPORTED_PROTOCOL, CURLE_BAD_CONTENT_ENCODING: self = .invalidResponse
        case CURLE_URL_MALFORMAT: self = .encoding
        default: self = .other
        }
    }

    /// Whether a handshake failed because the connection ended, in the words of the system, OpenSSL or GnuTLS.
    private static func tellsOfHangUp(_ message: String) -> Bool {
        let signs = [
            systemMessage(for: ECONNRESET), systemMessage(for: EPIPE), "SSL_ERROR_SYSCALL", "SSL_ERROR_ZERO_RETURN",
            "unexpected eof", "non-properly terminated", "Error in the pull function",
        ]
        return signs.contains(where: message.containsBytes)
    }
}
