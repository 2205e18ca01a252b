import ExplorerCatalog
import Foundation
import Libretto
import TestSupport
import Testing

let shopSchemaFile = Project.root.appending(path: "Tests/Fixtures/descriptions/shop.graphql")

@Suite struct GraphQLSchemaTests {
    private static let github = Project.corpus?.appending(path: "graphql/github/schema.graphql")

    private func queries(of catalog: Catalog, declaringAll: Bool = false) throws -> [String] {
        try catalog.endpoints.compactMap(\.graphQL).map { try GraphQLQuery($0, declaresAll: declaringAll).text }
    }

    private func judge(_ arguments: String..., queries: [String] = []) async throws -> CommandResult {
        let script = Project.root.appending(path: "Tests/Servers/graphql_judge.py").path
        return try await run(
            [Project.pythonTools + "/python", script] + arguments, input: JSON(queries.map { JSON($0) }).data,
            seconds: 900)
    }

    private func failure(of text: String) -> String {
        do {
            return "Read as \(try Catalog(Data(text.utf8), from: URL(filePath: "/schema.graphql")).endpoints.count)"
        } catch {
            return "\(error)"
        }
    }

    @Test func eachRootFieldIsAnOperationWithItsDocs() throws {
        let catalog = try Catalog(contentsOf: shopSchemaFile)
        #expect(
            catalog.endpoints.map(\.signature) == [
                "QUERY parts", "QUERY part", "QUERY parentOf", "QUERY node", "QUERY search", "QUERY notes",
                "QUERY version", "QUERY me", "MUTATION addPart", "MUTATION removeParts", "MUTATION admin.resetAll",
                "MUTATION admin.ban",
            ])
        let parts = try catalog.endpoint(named: "parts")
        #expect(parts.summary == "The parts, oldest first." && catalog.docs == "A shop.")
        #expect(parts.docs == "The parts, oldest first.\n\n  Indented, with \"\"\" inside.")
        let version = try catalog.endpoint(named: "version")
        #expect(version.isDeprecated && version.docs == "Deprecated: It is always 1.")
    }

    @Test func aFileAsPeopleSaveItGivesTheSameQueries() throws {
        let text = try String(contentsOf: shopSchemaFile, encoding: .utf8)
        let expected = try queries(of: Catalog(Data(text.utf8)))
        let variants = [
            Data(("\u{FEFF}" + text).utf8), Data(text.replacing("\n", with: "\r\n").utf8),
            Data(text.replacing("\n", with: "\r").utf8), Data(text.replacing("  ", with: "\t").dropLast().utf8),
            Data(text.replacing("input Filter", with: "\u{FEFF}input Filter").utf8),
            try #require(text.data(using: .utf16)),
        ]
        for data in variants {
            #expect(Catalog.isDescription(data))
            #expect(try queries(of: Catalog(data)) == expected)
        }
    }

    @Test(arguments: ["type of thing", "type: object", "input value here", "schema: 1", "\"type\": 1", "enum"])
    func proseAndYAMLAreNoSchemas(text: String) { #expect(!Catalog.isDescription(Data(text.utf8))) }

    @Test(arguments: [
        ("type Query {\n  a: Int\n  b Int }", "Line 3, column 5: Expected ':', and found 'Int'."),
        ("type Query { a: Int", "Expected '}', and found the end."),
        ("\"\"\"Docs\ntype Query { a: Int }", "does not end"),
        ("type Query { a: Part }", "lacks the type Part, which Query.a uses"),
        ("type Query { a(b: Query): Int }", "cannot have Query as an argument"),
        ("type Query { a: U } union U = U", "cannot have U as a member"),
        ("type Query { a: Int } type Query { b: Int }", "defines the type Query twice"),
        ("type Part { a: Int }", "has no Query type"),
        ("query { a }", "This is a query, and not a schema."),
        ("type Query { é: Int }", "U+00E9"),
        ("type Query { a: " + String(repeating: "[", count: 100_000), "limit of 64 levels"),
        ("type Query { a(b: Int = " + String(repeating: "{a:", count: 100_000), "limit of 64 levels"),
        (#"{"__schema": {"queryType": {"name": "Q"}, "types": 3}}"#, "__schema.types is not a list"),
        (#"{"__schema": {"types": [{"kind": "SCALAR", "name": "a { b }"}]}}"#, "is not a GraphQL name"),
        (#"{"data": {"__schema": {"types": []}}, "errors": [{"message": "Too deep"}]}"#, "not whole"),
    ])
    func aDamagedSchemaNamesItsFault(text: String, message: String) {
        #expect(failure(of: text).contains(message), "\(failure(of: text))")
    }

    @Test func anIntrospectionGivesWhatItsSchemaDoes() async throws {
        let whole = try await JSON(parsing: judge(shopSchemaFile.path, "introspect").data)
        let expected = try queries(of: Catalog(contentsOf: shopSchemaFile), declaringAll: true)
        for json in [whole, whole["data"]] {
            let catalog = try Catalog(json.data)
            #expect(try queries(of: catalog, declaringAll: true) == expected)
            #expect(try catalog.endpoint(named: "parts").fields.last?.hint == #"["RAW"]"#)
        }
        let verdict = try await judge(shopSchemaFile.path, queries: expected + ["{ nope }"])
        #expect(verdict.lines.count == 2 && verdict.lines.last == "13 queries", "\(verdict.output) \(verdict.errors)")
    }

    @Test func mutatedSchemasAreReadOrRefused() async throws {
        let introspection = try await judge(shopSchemaFile.path, "introspect").data
        var random = SeededGenerator(seed: 34)
        var outcomes = (read: 0, refused: 0)
        for (original, rounds) in [(try Data(contentsOf: shopSchemaFile), 1500), (introspection, 150)] {
            for _ in 0..<rounds {
                do {
                    let catalog = try Catalog(Self.mutated(original, using: &random), from: shopSchemaFile)
                    for endpoint in catalog.endpoints {
                        _ = endpoint.fields.map(\.choices)
                        // What Libretto writes, it can read again.
                        do { _ = try endpoint.graphQL.map { try GraphQLQuery($0) } } catch {
                            #expect("\(error)".contains("mutation of its own"), "\(error)")
                        }
                    }
                    outcomes.read += 1
                } catch is CatalogError {
                    outcomes.refused += 1
                }
            }
        }
        #expect(outcomes.read > 100 && outcomes.refused > 100, "\(outcomes)")
    }

    @Test func mutatedQueriesAreReadOrRefused() throws {
        let operation = try #require(try Catalog(contentsOf: shopSchemaFile).endpoints[0].graphQL)
        let text = """
            query P($a: String = "x", $w: Filter) { p: parts(after: $a, where: {and: [$w]}, first: 1) @skip(if: false) {
            nodes { ...F ... on Part { size { width } } } pageInfo { hasNextPage endCursor } } }
            fragment F on Part { id parent { ...G } } fragment G on Part { name }
            """
        var random = SeededGenerator(seed: 43)
        var outcomes = (read: 0, refused: 0)
        for _ in 0..<3000 {
            let typed = String(decoding: Self.mutated(Data(text.utf8), using: &random), as: UTF8.self)
            do {
                let query = try GraphQLQuery(operation, typed: typed)
                _ = (query.fields, GraphQLList(query), GraphQLQuery.literals(in: typed))
                outcomes.read += 1
            } catch is CallProblems {
                outcomes.refused += 1
            }
        }
        #expect(outcomes.read > 100 && outcomes.refused > 100, "\(outcomes)")
    }

    @Test func aSelectionPastItsLimitIsRefusedAndAChosenOneWorks() throws {
        let scalars = (0..<400).map { "s\($0): Int" }.joined(separator: " ")
        let related = (0..<400).map { "r\($0): Big" }.joined(separator: " ")
        let text =
            "type Query { a: Int } type Mutation { go(a: Int): Done } type Done { \(related) } type Big { \(scalars) }"
        let operation = try #require(try Catalog(Data(text.utf8)).endpoint(named: "go").graphQL)
        #expect(
            "\(#expect(throws: CallProblems.self) { try GraphQLQuery(operation) } as Any)".contains("100,000 fields"))
        #expect(try GraphQLQuery(operation, selection: "r7.s9").text.contains("r7 { s9 }"))
    }

    @Test func aSelectionIsNeverCutToFitItsLimit() throws {
        let scalars = (0..<100_005).map { "s\($0): Int" }.joined(separator: " ")
        let catalog = try Catalog(Data("type Query { big: Big } type Big { \(scalars) }".utf8))
        #expect(throws: CallProblems.self) { try catalog.endpoints[0].graphQL.map { try GraphQLQuery($0) } }
    }

    @Test(.enabled(if: github != nil)) func everyDefaultQueryOfGitHubIsValid() async throws {
        let file = try #require(Self.github)
        let catalog = try Catalog(contentsOf: file)
        let all = try queries(of: catalog) + queries(of: catalog, declaringAll: true)
        let verdict = try await judge(file.path, queries: all)
        #expect(catalog.endpoints.count > 250 && !catalog.endpoints.contains { $0.path.contains(".") })
        #expect(verdict.lines == ["\(all.count) queries"], "\(verdict.output.prefix(3000)) \(verdict.errors)")
    }

    @Test(.enabled(if: github != nil)) func everyFieldOfAGitHubRepositoryIsValid() async throws {
        let file = try #require(Self.github)
        let catalog = try Catalog(contentsOf: file)
        let names = try #require(try catalog.endpoint(named: "repository").graphQL).choices.map { $0.path[0] }
        let all = try names.flatMap { ["repository.\($0)", "node.Repository.\($0)"] }
            .compactMap { try catalog.endpoint(named: $0).graphQL }.map { try GraphQLQuery($0).text }
        let verdict = try await judge(file.path, queries: all)
        #expect(all.count > 200 && verdict.lines == ["\(all.count) queries"], "\(verdict.output.prefix(3000))")
    }

    private static func mutated(_ data: Data, using random: inout SeededGenerator) -> Data {
        var bytes = Array(data)
        let pool = Array("{}[]()!:=@|&$\"\\#.,- \n0aZ_".utf8) + [0, 0xFF, 0xEF]
        for _ in 0..<Int.random(in: 1...3, using: &random) where !bytes.isEmpty {
            let start = Int.random(in: bytes.indices, using: &random)
            let range = start..<min(bytes.count, start + Int.random(in: 1...12, using: &random))
            switch Int.random(in: 0..<9, using: &random) {
            case 0...2: bytes[start] = pool.randomElement(using: &random) ?? 0
            case 3...5: bytes.removeSubrange(range)
            case 6...7: bytes.insert(contentsOf: bytes[range], at: Int.random(in: bytes.indices, using: &random))
            default: bytes.removeSubrange(start...)
            }
        }
        return Data(bytes)
    }
}
