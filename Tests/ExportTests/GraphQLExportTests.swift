import ExplorerCatalog
import ExplorerGenerator
import ExplorerSession
import Foundation
import TestSupport
import Testing

@Suite struct GraphQLExportTests {
    private func source(of catalog: Catalog, only names: [String]? = nil) throws -> String {
        let endpoints =
            try names?.map(catalog.endpoint) ?? catalog.endpoints.filter { $0.graphQL?.kind != .subscription }
        return try SwiftExport(graphQL: endpoints.map { CallSpec(.operation($0)) }, title: "Shop", baseURL: nil).text
    }

    @Test func everyKindOfSelectionCompiles() async throws {
        let catalog = try Catalog(contentsOf: Project.root.appending(path: "Tests/Fixtures/descriptions/shop.graphql"))
        #expect(try await Compiler.complaints(about: source(of: catalog), onMainActor: true) == "")
    }

    @Test(.enabled(if: Project.corpus != nil)) func routesForGitHubCompile() async throws {
        let catalog = try Catalog(contentsOf: #require(Project.corpus).appending(path: "graphql/github/schema.graphql"))
        let names = ["search", "viewer", "node", "repository.issues", "createIssue", "rateLimit"]
        #expect(try await Compiler.complaints(about: source(of: catalog, only: names)) == "")
    }

    @Test func routesPageAndWriteOnARealServer() async throws {
        try await withServer("strawberry_shop.py") { base in
            let session = try Session(SessionSettings(environment: [:]))
            let routes = try await source(of: DescriptionLoader(session).load(base).catalog)
            let main = """
                let client = GraphQLServer.client()
                var numbers: [Int] = []
                for try await part in client.items(PartsQuery().paginated) { numbers.append(part.number) }
                print(numbers == Array(1...230))
                print(try await client.send(SearchQuery(variables: .init(text: "a"))).search.map(\\.typename))
                let input: JSON = ["name": "Bolt"]
                print(try await client.send(AddPartMutation(variables: .init(input: input))).addPart.maker.name)
                let shelf = ShelfQuery(variables: .init(id: 2))
                do { try await client.send(shelf) } catch { print(shelf.partialData(in: error)?.shelf.id ?? 0) }
                """
            let lines = try await Compiler.output(of: main, with: [routes], environment: [:])
            #expect(lines == ["true", #"["Part", "Maker", "Note"]"#, "Maker 0", "2"])
        }
    }
}
