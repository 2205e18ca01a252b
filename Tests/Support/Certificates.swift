import Foundation

/// A new authority and the certificates that it signed, as PEM files. Each `NAME.pem` has its `NAME.key`.
///
/// `server` is for 127.0.0.1 and localhost, `misnamed` for another host, `expired` is past its date and `client` is
/// for a caller. `locked.key` is the client's key under the password `sesame`. `stranger` is an unrelated authority.
public struct Certificates: Sendable {
    private let folder: ScratchFolder
    /// The Base64 SHA-256 digest of the public key of `server`.
    public let pin: String

    public init() async throws {
        folder = try ScratchFolder()
        let result = try await run(["bash", "-ec", Self.script, "certificates", folder.url.path])
        guard result.status == 0, let pin = result.lines.last else { throw SetupFailure(result.errors) }
        self.pin = pin
    }

    public subscript(name: String) -> URL { folder[name] }

    private static let script = #"""
        cd "$1"
        key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes)
        for name in ca stranger; do
            openssl req -x509 "${key[@]}" -days 2 -subj "/CN=Test $name" -keyout $name.key -out $name.pem
        done
        sign() {
            openssl req "${key[@]}" -subj "/CN=$1" -keyout "$1.key" |
                openssl x509 -req -CA ca.pem -CAkey ca.key -CAcreateserial -days "$2" -out "$1.pem" \
                    -extfile <(echo "subjectAltName=$3")
        }
        sign server 2 IP:127.0.0.1,DNS:localhost
        sign misnamed 2 DNS:misnamed.test
        sign expired 0 IP:127.0.0.1
        sign client 2 DNS:client.test
        openssl pkey -in client.key -aes256 -passout pass:sesame -out locked.key
        openssl pkey -in server.key -pubout -outform der | openssl dgst -sha256 -binary | openssl base64
        """#
}
