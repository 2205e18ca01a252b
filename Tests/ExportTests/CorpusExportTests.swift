import ExplorerCatalog
import ExplorerExport
import Foundation
import Libretto
import TestSupport
import Testing

/// Exports are only compiled here. Nothing is sent to the hosts that the descriptions name.
@Suite(.enabled(if: Project.corpus != nil)) struct CorpusExportTests {
    static let isWhole = ProcessInfo.processInfo.environment["LIBRETTO_EXPORT_ALL"] != nil

    func catalog(_ name: String) throws -> Catalog {
        let url = try #require(Project.corpus).appending(path: name)
        return try Catalog(Data(contentsOf: url), from: url)
    }

    @Test(arguments: [
        ("openapi/readme/parameters-style.yaml", 25), ("openapi/netlify/swagger.yml", 5),
        ("postman/wise/Cards_API.postman_collection.json", 5),
    ])
    func aSampleCompiles(name: String, count: Int) async throws {
        var random = SeededGenerator(seed: 5)
        let catalog = try catalog(name)
        let sample = Array(catalog.endpoints.shuffled(using: &random).prefix(count))
        #expect(try await Compiler.complaints(about: SwiftExport(catalog: catalog, endpoints: sample).text) == "")
    }

    /// It takes many minutes, so it runs only when `LIBRETTO_EXPORT_ALL` is set.
    @Test(.enabled(if: isWhole)) func everyOperationCompiles() async throws {
        let table = try String(contentsOf: #require(Project.corpus).appending(path: "expected.tsv"), encoding: .utf8)
        for row in table.split(separator: "\n").dropFirst().reversed() where !row.hasSuffix("\t0") {
            let catalog = try catalog(String(row.prefix { $0 != "\t" }))
            let text = try SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text
            #expect(try await Compiler.complaints(about: text) == "", "\(row)")
        }
    }
}
