import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import Foundation
import Libretto
import LibrettoPlumbing
import TestSupport
import Testing

@testable import ExplorerExport
@testable import ExplorerGenerator

/// `call`, the form, the curl export and exported Swift are given the same seeded values, and sent to an echo server.
struct SameBytesTests {
    static let seed = Project.environment["LIBRETTO_SEED"].flatMap { UInt64($0) } ?? 16

    @Test func theFixturesAreSentAlike() async throws {
        let folder = Project.root.appending(path: "Tests/Fixtures/descriptions")
        let names = ["postman.json", "saved.yaml", "openapi.yaml", "styles.yaml", "empty-lists.yaml"]
        let files = names.map { folder.appending(path: $0) }
        #expect(try await compare(files, operationsOfEach: .max) == 30)
    }

    /// `LIBRETTO_OPERATIONS` is how many are drawn from each description.
    @Test(.enabled(if: Project.corpus != nil)) func theCorpusIsSentAlike() async throws {
        let corpus = try #require(Project.corpus)
        let rows = try String(contentsOf: corpus.appending(path: "expected.tsv"), encoding: .utf8).split(
            separator: "\n")
        let files = rows.dropFirst().filter { !$0.hasSuffix("\t0") }.map {
            corpus.appending(path: $0.cut(at: "\t").head)
        }
        let count = Project.environment["LIBRETTO_OPERATIONS"].flatMap { Int($0) } ?? 2
        let compared = try await compare(files, operationsOfEach: count)
        #expect(compared >= files.count)
        print("Compared \(compared) operations of \(files.count) descriptions.")
    }

    private func compare(_ files: [URL], operationsOfEach count: Int) async throws -> Int {
        let base = try await FaultServer.shared["/echo"]
        var random = SeededGenerator(seed: Self.seed)
        var calls: [(call: SampleCall, sent: EchoedRequest)] = []
        var sources: [String] = []
        for (index, file) in files.enumerated() {
            let catalog = try Catalog(Data(contentsOf: file), from: file)
            // A reply to HEAD has no body to echo in.
            let drawn = catalog.endpoints.filter { $0.method != .head }.shuffled(using: &random).prefix(count)
            let samples = drawn.map { SampleCall($0, in: file, using: &random) }
            for sample in samples {
                let sent = try await sample.sentByCommand(to: base)
                let prepared = try sample.preparedByForm(for: base)
                for try await case .head(let reply) in try session(base: base).events(of: prepared, as: .whole) {
                    #expect(EchoedRequest(reply.body).text == sent.text, "The form of \(sample.name)")
                }
                let command = try CurlCommand(prepared)
                let byCurl = try await run(["sh", "-c", command.text + " -sS"], environment: command.values).data
                let escapesItself = command.text.contains("--data-urlencode") || command.text.contains("--url-query")
                #expect(
                    EchoedRequest(byCurl).textForCurl(escapingItself: escapesItself)
                        == sent.textForCurl(escapingItself: escapesItself), "curl of \(sample.name)")
                // A route has no credentials. Its client adds those.
                let bare = try await NetworkClient().response(for: BasicRequest(prepared.request)).body
                calls.append((sample, prepared.credentials.isEmpty ? sent : EchoedRequest(bare)))
            }
            sources.append(try source(of: samples, in: catalog, named: "Description\(index)"))
        }
        let main =
            "let client = NetworkClient(baseURL: URL(string: \(base.absoluteString.literal)))\n"
            + files.indices.map { "try await Description\($0).send(client)\n" }.joined()
        let lines = try await Compiler.output(of: main, with: sources, environment: [:])
        try #require(lines.count == calls.count)
        for ((call, sent), line) in zip(calls, lines) {
            let bySwift = EchoedRequest(Data(base64Encoded: line) ?? Data())
            if call.endpoint.saved == nil {
                #expect(bySwift.withMembersSorted == sent.withMembersSorted, "Swift of \(call.name)")
            } else {
                #expect(bySwift.text == sent.text, "Swift of \(call.name)")
            }
        }
        return calls.count
    }

    /// The exported routes without the models of their replies, and a function that prints each one's echo.
    private func source(of samples: [SampleCall], in catalog: Catalog, named name: String) throws -> String {
        let contents = try CatalogReader.contents(of: catalog, module: name, baseURL: nil, types: [:])
        let models = contents.models
        var routes: [RouteCode] = []
        var sends: [String] = []
        for sample in samples {
            var route = try #require(contents.operations.first { $0.endpoint?.id == sample.endpoint.id }).route
            route.output = nil
            route.successes = []
            route.failures = []
            route.paging = nil
            route.stream = nil
            route.isDeprecated = false
            routes.append(route)
            var values = sample.byProperty
            if route.properties.contains(where: { $0.key == "body" && $0.shape.unwrapped == .upload }) {
                values = values["body"].exists ? try values.setting("body", to: ["text": values["body"]]) : values
            }
            var writer = ExampleWriter(speller: TypeSpeller(models, in: .module), secrets: nil)
            sends += writer.call(route.name, route.properties, sample: values)
                .wrapped("print(try await client.response(for: ", ").body.base64EncodedString())")
        }
        let types = ModelPrinter(models, for: routes)
        var groups = routes.map {
            RoutePrinter($0, models: models).declaration(
                adding: [], innerTypes: types.declarations(in: .route($0.name)))
        }
        groups += types.topLevel.map(\.lines)
        groups.append(.block("static func send(_ client: NetworkClient) async throws", [sends]))
        return (APIPrinter.imports + .block("enum " + name, groups)).joined(separator: "\n")
    }
}
