import Foundation
import TestSupport
import Testing

struct PackageTests {
    let shop = Project.root.path + "/Tests/Fixtures/packages/shop.yaml"

    func files(_ options: String...) async throws -> [String: String] {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let result = try await libretto(["swift", shop, "--package", folder["p"].path, "--name", "Shop"] + options)
        try #require(result.status == 0, "\(result.errors)")
        let paths = try FileManager.default.subpathsOfDirectory(atPath: folder["p"].path).filter {
            $0.hasSuffix(".swift")
        }
        return try Dictionary(
            uniqueKeysWithValues: paths.map { ($0, try String(contentsOf: folder["p/" + $0], encoding: .utf8)) })
    }

    @Test func twoRunsWriteTheSame() async throws {
        let first = try await files()
        #expect(first.count > 10)
        #expect(try await files() == first)
    }

    @Test func tagsAndNamesAddUp() async throws {
        let routes = try await files("--tag", "orders", "readLog").filter { $0.key.contains("/Routes/") }.values
        let names = routes.flatMap { $0.matches(of: /\npublic nonisolated struct (\w+)/).map(\.1) }
        #expect(names.sorted() == ["DropOrder", "EditOrder", "GetOrder", "ReadLog"])
    }

    @Test func theSDKIsAnAddressOrACheckout() async throws {
        let remote = try #require(try await files("--libretto", "https://git.test/a/sdk.git")["Package.swift"])
        #expect(remote.contains(#"url: "https://git.test/a/sdk.git""#) && remote.contains(#"package: "sdk""#))
        let local = try #require(try await files("--libretto", Project.root.path)["Package.swift"])
        #expect(local.contains("path: \"\(Project.root.path)\""))
    }

    @Test func checkFailsIfGeneratingWouldChangeAnythingAndWritesNothing() async throws {
        let folder = try ScratchFolder()
        let command = ["swift", shop, "--package", folder["p"].path, "--name", "Shop"]
        #expect(try await libretto(command + ["--check"]).status == 1)
        #expect(!FileManager.default.fileExists(atPath: folder["p"].path))
        try #require(try await libretto(command).status == 0)
        #expect(try await libretto(command + ["--check"]).status == 0)
        let fewer = try await libretto(command + ["--check", "--tag", "orders"])
        #expect(fewer.status == 1 && fewer.errors.contains("Routes/PetsRoutes.swift"), "\(fewer.errors)")
        let path = "p/Sources/Shop/Generated/Client.swift"
        let client = try String(contentsOf: folder[path], encoding: .utf8)
        try folder.write(client.replacing("\n", with: "\r\n"), to: path)
        #expect(try await libretto(command + ["--check"]).status == 0)
        try folder.write(client + "// An edit.", to: path)
        #expect(try await libretto(command + ["--check"]).status == 1)
    }

    @Test(arguments: [
        ("--package DIR", "add --name"), ("--name Shop", "add --package"), ("--package DIR --name a-b", "a capital"),
        ("--package DIR --name Swift", "Choose another"), ("--package DIR --name Shop --tag x", "are orders, pets"),
        ("--package DIR --name Shop absent", "no operation"), ("--package DIR --name Shop -o f", "--output"),
        ("--package DIR --name Shop --libretto DIR", "has no Package.swift"),
        ("--check", "add --package"), ("--package DIR --name Shop --type number", "KEY=TYPE"),
        ("--package DIR --name Shop --type number=a()", "has to be a name"),
        ("--package DIR --name Shop --type Order.totl=Decimal", "No operation uses 'Order.totl'"),
    ])
    func wrongUsageWritesNothing(options: String, message: String) async throws {
        let folder = try ScratchFolder()
        let words = options.split(separator: " ").map { $0 == "DIR" ? folder["p"].path : String($0) }
        let result = try await libretto(["swift", shop] + words)
        #expect(result.status == 2 && result.errors.contains(message), "\(result.errors)")
        #expect(!FileManager.default.fileExists(atPath: folder["p"].path))
    }
}
