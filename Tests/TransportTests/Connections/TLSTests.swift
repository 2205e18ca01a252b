import Foundation
import LibrettoCore
import LibrettoErrors
import LibrettoTransport
import LibrettoURLSession
import TestSupport
import Testing

@Suite struct TLSTests {
    let nginx: Nginx
    let trusting: ConnectionOptions

    init() async throws {
        nginx = try await Nginx.shared
        trusting = ConnectionOptions(caFile: nginx.certificates["ca.pem"])
    }

    func about(_ listener: Nginx.Listener, _ options: ConnectionOptions) async throws -> NetworkResponse {
        try await HTTPTransport(options: options).get(nginx[listener, "/about"])
    }

    @Test(arguments: Wire.allCases) func anUnknownAuthorityIsATLSError(wire: Wire) async throws {
        #expect(try await failure { try await wire.transport().get(nginx[.http2, "/about"]) }.kind == .tls)
    }

    @Test func aNewConnectionResumesTheSessionOfItsOwnTransport() async throws {
        let (transport, url) = (HTTPTransport(options: trusting), nginx[.http1, "/resumed"])
        #expect(try await transport.get(url).bodyText == ".")
        #expect(try await transport.get(url).bodyText == "r")
        #expect(try await HTTPTransport(options: trusting).get(url).bodyText == ".")
    }

    @Test func aWrongPinFailsEveryTime() async throws {
        var options = trusting
        options.pinnedPublicKeys = [Data(count: 32).base64EncodedString()]
        let transport = HTTPTransport(options: options)
        for _ in 1...3 {
            #expect(try await failure { try await transport.get(nginx[.http1, "/resumed"]) }.kind == .tls)
        }
    }

    @Test func onlyTheGivenAuthorityIsTrusted() async throws {
        #expect(try await about(.http2, trusting).bodyText.hasPrefix("HTTP/2.0"))
        #expect(try await about(.http1, trusting).bodyText.hasPrefix("HTTP/1.1"))
        for file in ["stranger.pem", "ca.key"] {
            #expect(
                try await failure { try await about(.http2, ConnectionOptions(caFile: nginx.certificates[file])) }.kind
                    == .tls)
        }
    }

    @Test(arguments: [(Nginx.Listener.misnamed, "name"), (.expired, "expired")])
    func aCertificateThatDoesNotFitIsATLSError(listener: Nginx.Listener, word: String) async throws {
        let error = try await failure { try await about(listener, trusting) }
        #expect(error.kind == .tls)
        #expect(error.reason.contains(word))
        #expect(try await about(listener, ConnectionOptions(verifiesCertificates: false)).status == 200)
    }

    @Test func aServerWithoutTLSIsATLSError() async throws {
        let url = try #require(URL(string: nginx[.plain, "/about"].absoluteString.replacing("http:", with: "https:")))
        #expect(try await failure { try await HTTPTransport(options: trusting).get(url) }.kind == .tls)
    }

    @Test(arguments: [true, false]) func pinsHoldWithOrWithoutVerification(verifies: Bool) async throws {
        var options = trusting
        options.verifiesCertificates = verifies
        let (pin, other) = (nginx.certificates.pin, noise(32).base64EncodedString())
        for pins in [[pin], [other, "sha256/" + pin], ["sha256//" + pin]] {
            options.pinnedPublicKeys = pins
            #expect(try await about(.http2, options).status == 200)
        }
        options.pinnedPublicKeys = [other]
        #expect(try await failure { try await about(.http2, options) }.kind == .tls)
    }

    @Test func aClientCertificateIsPresented() async throws {
        var options = trusting
        #expect(try await about(.mutual, options).status == 400)
        let files = nginx.certificates
        let both = try nginx.folder.write(
            Data(contentsOf: files["client.pem"]) + Data(contentsOf: files["client.key"]), to: newKey())
        let certificates: [ConnectionOptions.ClientCertificate] = [
            .init(file: files["client.pem"], keyFile: files["client.key"]), .init(file: both),
            .init(file: files["client.pem"], keyFile: files["locked.key"], password: "sesame"),
        ]
        for certificate in certificates {
            options.clientCertificate = certificate
            #expect(try await about(.mutual, options).bodyText.hasSuffix("CN=client"))
        }
        var dumped = "\(options)"
        dump(options, to: &dumped)
        #expect(!dumped.contains("sesame"))
    }

    @Test(arguments: [("locked.key", nil), ("locked.key", "wrong"), ("server.key", nil)] as [(String, String?)])
    func aKeyThatCannotBeUsedIsATLSError(key: String, password: String?) async throws {
        var options = trusting
        options.clientCertificate = .init(
            file: nginx.certificates["client.pem"], keyFile: nginx.certificates[key], password: password)
        #expect(try await failure { try await about(.mutual, options) }.kind == .tls)
    }

    @Test(arguments: Wire.allCases) func anOptionThatCannotWorkIsNamed(wire: Wire) async throws {
        let rows = [
            (ConnectionOptions(caFile: nginx.folder["absent.pem"]), "absent.pem"),
            (ConnectionOptions(pinnedPublicKeys: ["short"]), "pinnedPublicKeys"),
            (ConnectionOptions(maxConnectionsPerHost: 0), "maxConnectionsPerHost"),
            (ConnectionOptions(proxy: .url(nginx.folder.url)), "proxy"),
        ]
        for (options, name) in rows {
            #expect(
                try await failure { try await wire.transport(options).get(nginx[.plain, "/about"]) }.reason.contains(
                    name))
        }
    }

    @Test func urlSessionRefusesWhatItCannotHonour() async throws {
        let rows = [
            (trusting, "caFile"), (ConnectionOptions(pinnedPublicKeys: [nginx.certificates.pin]), "pinnedPublicKeys"),
            (ConnectionOptions(clientCertificate: .init(file: nginx.certificates["client.pem"])), "clientCertificate"),
            (ConnectionOptions(verifiesCertificates: false), "verifiesCertificates"),
            (ConnectionOptions(proxy: .url(nginx[.plain, ""])), "proxy"),
            (ConnectionOptions(unixSocket: nginx.unixSocket), "unixSocket"),
        ]
        for (options, name) in rows {
            let error = try await failure { try await Wire.urlSession.transport(options).get(nginx[.plain, "/about"]) }
            #expect(error.reason.contains("the option \(name)"))
        }
    }

    @Test func thePublicKeyReadFromACertificateIsTheOneOpenSSLReads() async throws {
        let text = try String(contentsOf: nginx.certificates["server.pem"], encoding: .utf8)
        let certificates = Certificate.all(inPEM: "A comment\n" + text + text)
        let key = try await run([
            "openssl", "pkey", "-in", nginx.certificates["server.key"].path, "-pubout", "-outform", "der",
        ])
        #expect(certificates.map(\.publicKey) == [key.data, key.data])
        let der = certificates[0].der
        #expect(der.indices.allSatisfy { Certificate(der: der.prefix($0)).publicKey == nil })
    }
}
