import Foundation
import LibrettoCore
import LibrettoCurl
import LibrettoErrors
import LibrettoTransport
import TestSupport
import Testing

@Suite struct ProxyTests {
    @Test func plainHTTPGoesToTheProxyWithItsCredentials() async throws {
        let server = try await WireServer.shared
        let proxy = try #require(URL(string: server.url.absoluteString.replacing("//", with: "//ada:p%40ss@")))
        let options = ConnectionOptions(proxy: .url(proxy))
        let lines = try await HTTPTransport(options: options).get(server.closed.appending(path: "a")).bodyText.split(
            separator: "\n")
        #expect(lines.first == "GET \(server.closed)/a HTTP/1.1")
        #expect(lines.contains("Proxy-Authorization: Basic " + Data("ada:p@ss".utf8).base64EncodedString()))
        var dumped = "\(options)"
        dump(options, to: &dumped)
        #expect(!dumped.contains("p%40ss"))
    }

    @Test func httpsIsTunnelledAndStillVerified() async throws {
        let (server, nginx, user) = (try await WireServer.shared, try await Nginx.shared, newKey())
        let proxy = try #require(URL(string: server.url.absoluteString.replacing("//", with: "//\(user):x@")))
        let transport = HTTPTransport(
            options: ConnectionOptions(caFile: nginx.certificates["ca.pem"], proxy: .url(proxy)))
        let response = try await transport.get(nginx[.http2, "/about"])
        #expect(response.bodyText.hasPrefix("HTTP/2.0"))
        #expect(response.headers["X-Proxy"] == nil)
        #expect(try await server.figure("tunnels-" + user) == 1)
        #expect(try await failure { try await transport.get(nginx[.misnamed, "/about"]) }.kind == .tls)
    }

    @Test func aProxyThatIsDownOrDeclinesIsNamed() async throws {
        let (server, nginx) = (try await WireServer.shared, try await Nginx.shared)
        for (proxy, word, kind) in [
            (server.closed, "proxy", NetworkError.Kind.refused), (server.url, "407", .clientError),
        ] {
            let transport = HTTPTransport(options: ConnectionOptions(proxy: .url(proxy)))
            let error = try await failure { try await transport.get(nginx[.http2, "/about"]) }
            #expect(error.kind == kind)
            #expect(error.reason.contains(word))
        }
    }

    @Test(arguments: ["127.0.0.1", "localhost"]) func loopbackIgnoresTheEnvironmentsProxy(host: String) async throws {
        let proxy = try await WireServer.shared.url.absoluteString
        let engine = CurlEngine(options: ConnectionOptions(), environment: ["http_proxy": proxy, "all_proxy": proxy])
        let url = try await FaultServer.shared["/ok"].absoluteString.replacing("127.0.0.1", with: host)
        #expect(try await engine.get(#require(URL(string: url))).bodyText == okBody)
    }

    @Test(
        arguments: [
            ("http://a.test", ["http_proxy": "p.test:1"], "http://p.test:1"),
            ("http://a.test", ["HTTP_PROXY": "p.test:1"], nil), ("https://a.test", ["http_proxy": "p.test:1"], nil),
            ("https://a.test", ["HTTPS_PROXY": "http://p.test", "all_proxy": "q.test"], "http://p.test"),
            ("https://a.test", ["https_proxy": "", "ALL_PROXY": "socks5h://p.test"], "socks5h://p.test"),
        ] as [(String, [String: String], String?)])
    func theUsualVariablesPickTheProxy(address: String, environment: [String: String], expected: String?) throws {
        let url = try #require(URL(string: address))
        #expect(ProxyRules(ConnectionOptions(), environment: environment).proxy(for: url) == expected)
        #expect(ProxyRules(ConnectionOptions(proxy: .direct), environment: environment).proxy(for: url) == nil)
    }

    @Test(arguments: [
        ("a.test", "*", true), ("x.A.test", "b.test, .a.test", true), ("a.test", "*.a.test", true),
        ("xa.test", "a.test", false), ("a.test:81", "a.test:81", true), ("a.test", "a.test:81", false),
        ("192.0.2.9", "192.0.2.0/28", true), ("192.0.2.16", "192.0.2.0/28", false), ("192.0.2.9", "2.9", false),
        ("192.0.2.9", "192.0.2.0/99", false), ("[2001:db8::1]", "2001:db8::/32", true), ("[::1]", "", true),
        ("127.8.0.1", "", true), ("app.localhost", "", true), ("localhost.test", "", false),
    ])
    func noProxyMakesExceptions(host: String, list: String, isDirect: Bool) throws {
        let rules = ProxyRules(ConnectionOptions(), environment: ["http_proxy": "p.test", "NO_PROXY": list])
        #expect((rules.proxy(for: try #require(URL(string: "http://\(host)/"))) == nil) == isDirect)
    }

    @Test func aUnixSocketTakesEveryRequest() async throws {
        let (nginx, url) = (try await Nginx.shared, try await WireServer.shared.closed.appending(path: "about"))
        let response = try await HTTPTransport(options: ConnectionOptions(unixSocket: nginx.unixSocket)).get(url)
        #expect(response.bodyText.hasPrefix("HTTP/1.1"))
        let absent = HTTPTransport(options: ConnectionOptions(unixSocket: nginx.folder["absent.sock"]))
        let error = try await failure { try await absent.get(url) }
        #expect(error.kind == .refused)
        #expect(error.reason.contains("absent.sock"))
    }
}
