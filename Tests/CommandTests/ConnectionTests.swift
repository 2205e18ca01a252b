import Foundation
import TestSupport
import Testing

struct ConnectionTests {
    private let nginx: Nginx

    init() async throws { nginx = try await Nginx.shared }

    /// Each flag that names a file of the test's authority is given its path.
    private func get(_ listener: Nginx.Listener, _ flags: String, environment: [String: String] = [:]) async throws
        -> CommandResult
    {
        let words = flags.split(separator: " ").map(String.init).map {
            $0.hasSuffix(".pem") || $0.hasSuffix(".key") ? nginx.certificates[$0].path : $0
        }
        return try await libretto(["get", nginx[listener, "/about"].absoluteString] + words, environment: environment)
    }

    @Test(arguments: [
        (Nginx.Listener.http2, ""), (.http2, "--cacert stranger.pem"), (.misnamed, "--cacert ca.pem"),
    ])
    func aServerThatIsNotVerifiedIsRefused(listener: Nginx.Listener, flags: String) async throws {
        let result = try await get(listener, flags)
        #expect(result.status == 1 && result.data.isEmpty && result.errors.contains("--cacert"), "\(result.errors)")
    }

    @Test(arguments: [(Nginx.Listener.http2, "--cacert ca.pem"), (.http2, "--insecure"), (.misnamed, "-k")])
    func aServerCanBeTrusted(listener: Nginx.Listener, flags: String) async throws {
        let result = try await get(listener, flags)
        #expect(result.status == 0 && result.output.hasPrefix("HTTP/"), "\(result.errors)")
    }

    @Test func aClientCertificateIsPresented() async throws {
        #expect(try await get(.mutual, "--cacert ca.pem").status == 4)
        let flags = "--cacert ca.pem --cert client.pem --key "
        #expect(try await get(.mutual, flags + "client.key").output.hasSuffix("CN=client"))
        let unlocked = try await get(.mutual, flags + "locked.key", environment: ["LIBRETTO_KEY_PASSWORD": "sesame"])
        #expect(unlocked.output.hasSuffix("CN=client"), "\(unlocked.errors)")
    }

    @Test(arguments: ["locked.key", "server.key", "absent.key"]) func aKeyThatCannotBeUsedFails(key: String)
        async throws
    {
        let result = try await get(.mutual, "--cacert ca.pem --cert client.pem --key " + key)
        #expect(result.status == 1 && result.data.isEmpty && result.errors.contains("key"), "\(result.errors)")
    }

    @Test func aProxyTunnelsTLSAndItsPasswordIsNotShown() async throws {
        try await withServer("wire_server.py") { proxy in
            let signedIn = proxy.replacing("://", with: "://cli:s3cret@")
            let result = try await get(.http2, "--cacert ca.pem -v --proxy " + signedIn)
            #expect(result.output.hasPrefix("HTTP/2") && !result.errors.contains("s3cret"), "\(result.errors)")
            #expect(try await libretto("get", proxy + "/figure/tunnels-cli").output == "1")
            let refused = try await get(.http2, "--cacert ca.pem --retries 0 --proxy " + proxy)
            #expect(refused.status != 0 && refused.errors.contains("407"), "\(refused.errors)")
        }
    }
}
