import ExplorerCatalog
import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

@testable import ExplorerExport
@testable import ExplorerGenerator

/// What needs no compiler. scripts/check-packages builds packages and uses them.
struct SwiftPackageTests {
    let catalog: Catalog

    init() throws {
        let file = Project.root.appending(path: "Tests/Fixtures/packages/shop.yaml")
        catalog = try Catalog(Data(contentsOf: file), from: file)
    }

    func package(_ names: String...) throws -> SwiftPackage {
        let endpoints = names.isEmpty ? catalog.endpoints : try names.map(catalog.endpoint)
        return try SwiftPackage(catalog: catalog, endpoints: endpoints, module: "Shop", sdk: .path("../Libretto"))
    }

    func text(_ url: URL) -> String? { try? String(contentsOf: url, encoding: .utf8) }

    @Test func aPartHasTheSameDeclarationsInTheSameFilesAsTheWhole() throws {
        let whole = try package().files
        for endpoint in catalog.endpoints {
            for (path, text) in try package(endpoint.id).files {
                let all = try #require(whole[path], "\(path)")
                let declarations = (text.cut(at: "import LibrettoAPISupport\n").tail ?? text).pieces(between: "\n\n")
                #expect(declarations.filter { !$0.isEmpty && !all.containsBytes(of: $0) } == [], "\(path)")
            }
        }
        #expect(try !package("dropOrder").files.keys.contains { $0.contains("Models/") })
    }

    @Test func routesAreFiledByTagAndDocumented() throws {
        let files = try package().files
        let pets = try #require(files["Sources/Shop/Generated/Routes/PetsRoutes.swift"])
        #expect(pets.contains("/// Lists the pets.\n///\n/// GET /pets\npublic nonisolated struct ListPets"))
        #expect(pets.contains("@available(*, deprecated)\n    public var old: Bool?"))
        #expect(pets.contains("public var paginated: PaginationRequest<Pet>"))
        #expect(
            pets.matches(of: /\npublic nonisolated struct (\w+)/).map(\.1) == [
                "ListPets", "AddPet", "AddPetAsForm", "AddPetAsXML",
            ])
        let orders = try #require(files["Sources/Shop/Generated/Routes/OrdersRoutes.swift"])
        #expect(orders.contains("@available(*, deprecated)\npublic nonisolated struct DropOrder"))
        #expect(files["Sources/Shop/Generated/Client.swift"]?.contains("/// Sells pets.\n") ?? false)
    }

    @Test func documentationIsKeptWhole() throws {
        let lines = [
            "Charges the buyer.", "", "- A [card](https://shop.test/cards) is charged at once.",
            "- A transfer is **pending**.", "", "POST /payments",
        ]
        let comment = lines.map { $0.isEmpty ? "///\n" : "/// \($0)\n" }.joined()
        #expect(try package("pay").files.values.contains { $0.contains("LibrettoAPISupport\n\n" + comment) })
        let words = (1...5000).map { "w\($0)" }
        #expect(words.joined(separator: " ").documentation.flatMap { $0.pieces(between: " ").dropFirst() } == words)
        #expect("a\r\nb\u{2028}c\u{1B}d".comment() == ["/// a", "/// b", "/// c d"])
    }

    @Test func aRequiredWriteOnlyMemberHasToBeGiven() throws {
        let all = try package("pay").files.values.joined()
        #expect(all.contains("public var pin: String?\n") && all.contains("pin: String,"))
    }

    @Test func typesCanBeChosen() throws {
        let types = ["number": "Decimal", "string:date": "Days.Day", "Buyer": "Person", "Payment.status": "String"]
        let package = try SwiftPackage(
            catalog: catalog, endpoints: catalog.endpoints, module: "Shop", sdk: .path("x"), types: types)
        let all = package.files.values.joined()
        for part in ["case number(Decimal)", "var due: Days.Day?", "var born: Days.Day?", "case buyer(Person)"] {
            #expect(all.contains(part), "\(part)")
        }
        #expect(all.matches(of: /var status: String\?/).count == 2 && !all.contains("struct Buyer"))
    }

    @Test func aResourceThatHoldsAListIsNotOfferedAsPages() throws {
        let all = try package("getVisit").files.values.joined()
        #expect(all.contains("struct GetVisit:") && !all.contains("var paginated"))
    }

    @Test func anOperationWithNoServerMakesTheBaseURLRequired() throws {
        let text = "openapi: 3.1.0\npaths: {/a: {get: {}}, /b: {get: {servers: [{url: 'https://b.test'}]}}}"
        let catalog = try Catalog(Data(text.utf8), from: URL(filePath: "/api.yaml"))
        let files = try SwiftPackage(catalog: catalog, endpoints: catalog.endpoints, module: "A", sdk: .path("x")).files
        let client = try #require(files["Sources/A/Generated/Client.swift"])
        #expect(client.contains("baseURL: URL,") && !client.contains("b.test"))
    }

    @Test func aDiscriminatorReachesThroughAGroupWithNoName() throws {
        let text = """
            openapi: 3.1.0
            paths: {/a: {get: {responses: {"200": {content: {application/json: {schema: {$ref: "#/x/Pet"}}}}}}}}
            x:
              Pet: {discriminator: {propertyName: kind}, oneOf: [{oneOf: [$ref: "#/x/Cat", $ref: "#/x/Dog"]}, $ref: "#/x/Eel"]}
              Cat: {properties: {name: {}}}
              Dog: {properties: {name: {}}}
              Eel: {properties: {name: {}}}
            """
        let catalog = try Catalog(Data(text.utf8), from: URL(filePath: "/api.yaml"))
        let files = try SwiftPackage(catalog: catalog, endpoints: catalog.endpoints, module: "A", sdk: .path("x")).files
        let tags = files.values.joined().matches(of: /tags: \[UnionTag\("kind", \["(\w+)"/).map(\.1)
        #expect(tags == ["Cat", "Dog", "Eel"])
    }

    @Test func aSingleFileHasThePackagesDeclarations() throws {
        let file = try SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text
        let sources = try package().files.filter { $0.key.contains("/Routes/") || $0.key.contains("/Models/") }
        #expect(sources.count > 5)
        for (path, text) in sources {
            let declarations = (text.cut(at: "import LibrettoAPISupport\n").tail ?? text).pieces(between: "\n}\n")
            #expect(declarations.filter { !$0.isEmpty && !file.containsBytes(of: $0) } == [], "\(path)")
        }
    }

    @Test func anotherNameRemovesTheOldModuleUnlessTheManifestIsTheUsers() throws {
        let scratch = try ScratchFolder()
        let folder = PackageFolder(scratch["p"])
        let renamed = try SwiftPackage(catalog: catalog, endpoints: catalog.endpoints, module: "Store", sdk: .path("x"))
        func modules() throws -> [String] {
            try FileManager.default.contentsOfDirectory(atPath: scratch["p/Sources"].path).sorted()
        }
        try folder.write(package())
        try scratch.write("// Mine.", to: "p/Sources/Shop/Mine.swift")
        try folder.write(renamed)
        #expect(try modules() == ["Shop", "Store", "StoreTesting"])
        #expect(try FileManager.default.subpathsOfDirectory(atPath: scratch["p/Sources/Shop"].path) == ["Mine.swift"])
        try scratch.write("// Mine.", to: "p/Package.swift")
        try folder.write(package())
        #expect(try modules() == ["Shop", "ShopTesting", "Store", "StoreTesting"])
    }

    @Test(arguments: ["Client.swift", "Other.swift"]) func aPipeAmongTheGeneratedFilesIsAnError(name: String) throws {
        let scratch = try ScratchFolder()
        let folder = PackageFolder(scratch["p"])
        try folder.write(package())
        let path = scratch["p/Sources/Shop/Generated/" + name].path
        unlink(path)
        try #require(mkfifo(path, 0o600) == 0)
        let error = #expect(throws: (any Error).self) { try folder.write(package()) }
        #expect(error.map { "\($0)".contains(name) } == true)
    }

    @Test func generatingAgainReplacesItsOwnFilesAlone() throws {
        let scratch = try ScratchFolder()
        let folder = PackageFolder(scratch["p"])
        try folder.write(package())
        let routes = "p/Sources/Shop/Generated/Routes/"
        let pets = try #require(text(scratch[routes + "PetsRoutes.swift"]))
        try scratch.write(pets, to: routes + "Copy.swift")
        try scratch.write("// Mine.", to: "p/Package.swift")
        #expect(try !folder.write(package("getOrder")))
        #expect(text(scratch[routes + "PetsRoutes.swift"]) == nil)
        #expect(text(scratch[routes + "OrdersRoutes.swift"])?.contains("DropOrder") == false)
        #expect(text(scratch[routes + "Copy.swift"]) == pets && text(scratch["p/Package.swift"]) == "// Mine.")

        try scratch.write("// Mine.", to: routes + "PetsRoutes.swift")
        #expect(throws: ApplicationError.self) { try folder.write(package()) }
        #expect(text(scratch[routes + "PetsRoutes.swift"]) == "// Mine.")
        #expect(text(scratch[routes + "OrdersRoutes.swift"])?.contains("DropOrder") == false)
    }

    @Test func aSourceWithAGeneratedNameInAnotherFolderIsRefused() throws {
        let scratch = try ScratchFolder()
        let folder = PackageFolder(scratch["p"])
        try folder.write(package("dropOrder"))
        try scratch.write("// Mine.", to: "p/Sources/Shop/Client.swift")
        let error = #expect(throws: ApplicationError.self) { try folder.write(package()) }
        #expect(error.map { "\($0)".contains("Shop/Client.swift has a generated file's name") } == true)
        #expect(text(scratch["p/Sources/Shop/Generated/Routes/PetsRoutes.swift"]) == nil)
    }

    @Test func aCaseStartsWithTheOptionalConstantThatTellsItApart() throws {
        let text = """
            openapi: 3.1.0
            paths: {/a: {post: {requestBody: {content: {application/json: {schema: {anyOf: [
              {type: object, properties: {kind: {type: string, const: circle}, size: {type: integer}}},
              {type: object, properties: {kind: {type: string, const: square}, size: {type: integer}}}]}}}}}}}
            """
        let catalog = try Catalog(Data(text.utf8), from: URL(filePath: "/api.yaml"))
        let files = try SwiftPackage(catalog: catalog, endpoints: catalog.endpoints, module: "A", sdk: .path("x")).files
        #expect(files.values.contains { $0.contains(#"kind: String? = "square""#) })
    }

    func source(posting body: String, responses: String = "", more: String = "", types: [String: String] = [:]) throws
        -> String
    {
        let text = """
            openapi: 3.1.0
            paths: {/a: {post: {requestBody: {content: {\(body)}}, responses: {\(responses)}}}}
            \(more)
            """
        let catalog = try Catalog(Data(text.utf8), from: URL(filePath: "/api.yaml"))
        return try SwiftPackage(
            catalog: catalog, endpoints: catalog.endpoints, module: "A", sdk: .path("x"), types: types
        )
        .files.values.joined()
    }

    @Test(arguments: [
        ("enum: [card]", "type: TypeValue? = .card,"), ("enum: [card, debit]", "type: TypeValue?,"),
        ("enum: [card, debit], default: debit", "type: TypeValue? = .debit,"),
    ])
    func aCaseIsNeverLeftWithoutItsType(schema: String, argument: String) throws {
        let body = "application/json: {schema: {oneOf: [{properties: {type: {\(schema)}}}, {type: string}]}}"
        #expect(try source(posting: body).contains(argument))
    }

    @Test func anotherOptionalMemberWithOneValueHasToBeStated() throws {
        let body = "application/json: {schema: {oneOf: [{properties: {method: {enum: [card]}}}, {type: string}]}}"
        #expect(try source(posting: body).contains("method: Method?,"))
    }

    @Test func aSecondSuccessWithTheSameBodyKeepsTheFirstsName() throws {
        let reply = "{content: {application/json: {schema: {properties: {id: {}}}}}}"
        #expect(try source(posting: "", responses: "201: \(reply)").contains("struct CreatedReply:"))
        let both = try source(posting: "", responses: "201: \(reply), 200: \(reply)")
        #expect(both.contains("typealias CreatedReply = Reply") && both.contains("struct Reply:"))
        let hidden = try source(
            posting: "application/json: {schema: {$ref: '#/x/CreatedReply'}}",
            responses: "201: \(reply), 200: \(reply)",
            more: "x: {CreatedReply: {properties: {a: {}}}}")
        #expect(hidden.contains("var body: _CreatedReply?") && hidden.contains("typealias _CreatedReply"))
    }

    @Test func aNewTagForASchemaLeavesItsCaseAlone() throws {
        let discriminator = "{propertyName: kind, mapping: {amex: '#/x/Card', card: '#/x/Card'}}"
        let body =
            "application/json: {schema: {oneOf: [$ref: '#/x/Card', {type: string}], discriminator: \(discriminator)}}"
        let all = try source(posting: body, more: "x: {Card: {properties: {n: {}}}}")
        #expect(all.contains("case card(") && all.contains(#"["card", "amex"]"#))
    }

    @Test(arguments: [("fraudOffset", false), ("nextPayment", false), ("offset", true), ("page_token", true)])
    func aPostIsPagedOnlyByAPlainPagingName(name: String, isPaged: Bool) throws {
        let list = "{properties: {results: {type: array, items: {properties: {id: {}}}}}}"
        let all = try source(
            posting: "application/json: {schema: {properties: {\(name): {type: integer}}}}",
            responses: "200: {content: {application/json: {schema: \(list)}}}")
        #expect(all.contains("var paginated") == isPaged)
    }

    @Test func aChosenTypeReachesAPartAndHasToFitItsJSON() throws {
        let body = "multipart/form-data: {schema: {properties: {id: {type: string, format: uuid}}}}"
        #expect(try source(posting: body, types: ["string:uuid": "UUID"]).contains("var id: UUID?"))
        let error = #expect(throws: UsageError.self) { try source(posting: body, types: ["string": "Decimal"]) }
        #expect(error?.description.contains("has the type string") == true)
    }

    @Test func filesWithTheFirstMarkAreKnownAsGenerated() throws {
        let scratch = try ScratchFolder()
        let fixtures = Project.root.appending(path: "Tests/Fixtures/package-v1")
        let stale = "Sources/Shop/Generated/Routes/OldRoutes.swift"
        try FileManager.default.createDirectory(
            at: scratch["p/" + stale].deletingLastPathComponent(), withIntermediateDirectories: true)
        try FileManager.default.copyItem(at: fixtures.appending(path: "routes.txt"), to: scratch["p/" + stale])
        try FileManager.default.copyItem(at: fixtures.appending(path: "manifest.txt"), to: scratch["p/Package.swift"])
        let package = try package()
        #expect(try PackageFolder(scratch["p"]).write(package))
        #expect(
            text(scratch["p/" + stale]) == nil && text(scratch["p/Package.swift"]) == package.files["Package.swift"])
    }

    @Test func everyPublicTypeOfTheSDKIsReserved() throws {
        let modules = Project.root.appending(path: "Modules")
        let paths = try FileManager.default.subpathsOfDirectory(atPath: modules.path)
        var names: Set<String> = []
        for path in paths where path.hasSuffix(".swift") && !path.hasPrefix("LibrettoPlumbing") {
            let lines = try #require(text(modules.appending(path: path))).pieces(between: "\n")
            names.formUnion(lines.filter { $0.hasPrefix("public") || $0.hasPrefix("@") }.compactMap(Self.declaredType))
        }
        #expect(names.contains("NetworkClient"))
        #expect(names.subtracting(ReservedNames.types).sorted() == [])
    }

    private static func declaredType(in line: String) -> String? {
        line.firstMatch(of: /(?:struct|enum|class|protocol|actor|typealias) (\w+)/).map { String($0.1) }
    }
}
