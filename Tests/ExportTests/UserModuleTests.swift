import Testing

/// What shows only in a module of the user's own.
struct UserModuleTests {
    @Test func anExtensionOfRouteSuppliesADefaultThatARouteCanReplace() async throws {
        let main = """
            extension Route {
                var baseURL: String { "https://api.test" }
                var headers: [String: String] { ["X-From": "extension"] }
            }
            struct Plain: GetRoute { let path = "a" }
            struct Own: GetRoute { let path = "b", headers = ["X-From": "route"] }
            for route: any Route in [Plain(), Own()] {
                let request = try NetworkClient().request(for: route)
                print(request.url, request.headers["X-From"] ?? "")
            }
            """
        let lines = try await Compiler.output(of: main, with: [], environment: [:])
        #expect(lines == ["https://api.test/a extension", "https://api.test/b route"])
    }

    @Test func aMainActorModelIsToldToBeNonisolated() async throws {
        let source = """
            import Libretto
            struct Station: Codable { let id: Int }
            struct GetStation: GetRoute { typealias Output = Station; let path = "x" }
            """
        #expect(try await Compiler.complaints(about: source, onMainActor: true).contains("declare it `nonisolated`"))
    }
}
