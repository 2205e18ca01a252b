import Foundation
import TestSupport
import Testing

struct CompileErrorTests {
    @Test func aRouteThatCouldNotBeHonouredDoesNotCompile() async throws {
        let accepted = #"struct Fine: GetRoute { let path = "x"; var headers: [String: Int] { get throws { [:] } } }"#
        let refused = [
            #"struct A: GetRoute { let path = "x"; var headers: [String: String] { get async { [:] } } }"#,
            #"struct B: PostRoute { let path = "x"; var parameters: Data { get async throws { Data() } } }"#,
            #"struct C: GetRoute { let path = "x"; private let headers = ["a": "b"] }"#,
            #"struct D: GetRoute { let id: Int?; var path: RoutePath { "x/\(id)" } }"#,
            #"struct E: GetRoute { struct Output {}; let path = "x" }"#,
            #"struct F: Route { let path = "x", method = "POST" }"#,
            #"struct G: GetRoute { let route = "x" }"#,
        ]
        let folder = try ScratchFolder()
        let file = try folder.write(
            (["import LibrettoCore", accepted] + refused).joined(separator: "\n"), to: "a.swift")
        let modules = Project.products.appending(path: "Modules").path
        let paths = ["-I", modules, "-I", Project.root.path + "/Modules/CMemmem"]
        let result = try await run(["swiftc", "-typecheck", "-swift-version", "6", file.path] + paths)
        let lines = result.errors.matches(of: /a\.swift:(\d+):\d+: error/).compactMap { Int($0.1) }
        #expect(Set(lines) == Set(3..<3 + refused.count), "\(result.errors)")
        withExtendedLifetime(folder) {}
    }
}
