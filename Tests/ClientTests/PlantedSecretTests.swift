import Foundation
import LibrettoClient
import LibrettoPipeline
import LibrettoTesting
import LibrettoTransport
import TestSupport
import Testing

/// Secrets go into every part of a call, the call fails in every way, and nothing that it prints may hold one.
struct PlantedSecretTests {
    /// Each secret starts with this, so that one is found however the rest of it was escaped.
    private static let marker = "zqxj"
    private static let names = ["password", "api_key", "accessToken", "client-secret", "SESSION", "pin", "magic"]

    private struct Plant {
        var route: BasicRequest
        var adapters: [any Interceptor]
        /// What a server could repeat in its reply.
        var secrets: [String]
    }

    private func plant(seed: UInt64, at address: String) throws -> Plant {
        var random = SeededGenerator(seed: seed)
        func word() -> String { Self.marker + String(random.next() >> 32, radix: 36) }
        func name() -> String { Self.names[Int.random(in: Self.names.indices, using: &random)] }
        let words = (0..<7).map { _ in word() }
        let awkward = (0..<3).map { _ in word() + random.awkwardText() + Self.marker }
        var parts = try #require(URLComponents(string: address))
        (parts.user, parts.password) = (words[0], awkward[0])

        var route = BasicRequest(method: .post, url: try #require(parts.url))
        route.secretNames = ["magic"]
        route.headers = [name(): words[1], "Cookie": "a=\(words[2]); b=\(words[3])", "X-Anything": word()]
        route.queryParameters = [name(): awkward[1], "page": "2"]
        route.parameters = ["user": [[name(): awkward[2], "shown": "visible"]]]
        route.encoding = seed.isMultiple(of: 2) ? JSONEncoding() : FormEncoding()
        let login: any Interceptor =
            seed % 4 < 2 ? BearerAuthenticator(token: words[4]) : BasicAuthenticator(username: "me", password: words[4])
        let keys = [APIKeyAuthenticator(query: "k", key: words[5]), APIKeyAuthenticator(header: "X-K", key: words[6])]
        return Plant(route: route, adapters: [login] + keys, secrets: words + awkward)
    }

    private func check(_ plant: Plant, through transport: some Transport) async throws {
        let log = Record<String>()
        let logger = LoggerInterceptor(including: [.headers, .bodies]) { log.add($0.message) }
        let client = NetworkClient(transport: transport, interceptors: [logger] + plant.adapters + [logger])
        let error = try await failure { try await client.send(plant.route, as: User.self) }

        var texts = log.values + [error.localizedDescription, error.debugDescription, error.reason]
        texts += [error.serverMessage ?? "", "\(error.fieldErrors)", (error as any Error).localizedDescription]
        let values: [Any] = [error, [error], error.request as Any, error.response as Any, error.trace, plant.route]
        for value in values {
            var dumped = ""
            dump(value, to: &dumped)
            texts += ["\(value)", String(reflecting: value), dumped]
        }
        for text in texts { #expect(!text.contains(Self.marker), "\(text)") }
        // The secrets were really there, and what is harmless is still shown.
        #expect(error.request?.url.absoluteString.contains(Self.marker) == true)
        #expect(error.debugDescription.contains("page=2") && log.values.joined().contains("visible"))
        #expect(!error.localizedDescription.contains("http"))
    }

    @Test(arguments: 0..<4 as Range<UInt64>)
    func noSecretShowsWhenAServerOrALibraryRepeatsThem(seed: UInt64) async throws {
        struct Careless: Error { let words: [String] }
        let plant = try plant(seed: seed, at: "https://api.test/x")
        let echo = plant.secrets.joined(separator: " and ")
        let headers: HTTPHeaders = ["Set-Cookie": "s=\(Self.marker)1; Path=/", "Location": "/x?token=\(Self.marker)2"]
        let complaint = ["message": echo, "param": echo, "refresh_token": Self.marker + "3"]
        try await check(plant, through: MockTransport(status: 401, headers: headers, encoding: ["error": complaint]))
        try await check(plant, through: MockTransport(status: 200, headers: headers, encoding: ["id": echo]))
        try await check(plant, through: MockTransport(status: 500, body: Data(echo.utf8)))
        try await check(plant, through: MockTransport { _ in throw Careless(words: plant.secrets) })
    }

    @Test(arguments: ["/echo", "/no-such-route", "/reset-before-headers", "/short-body", "/gzip/corrupt"])
    func noSecretShowsWhenARealCallFails(path: String) async throws {
        for seed: UInt64 in [100, 103] {
            try await check(plant(seed: seed, at: FaultServer.shared[path].absoluteString), through: HTTPTransport())
        }
    }
}
