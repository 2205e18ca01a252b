import Foundation
import Libretto
import TestSupport
import Testing

@Suite struct GraphQLTests {
    @Test func strawberryLeadsFromAnAddressToAllRowsToARelatedListAndToAMutation() async throws {
        try await withServer("strawberry_shop.py") { base in
            let home = try Home()
            #expect(try await home.run("add api \(base) --protect").errors.contains("Server: \(base)/graphql"))
            let parts = try await home.run("call @api parts --all --strict")
            let rows = try parts.lines.map { try JSON(parsing: $0) }
            #expect(parts.status == 0 && parts.errors.isEmpty && rows.map { $0["number"].int } == Array(1...230))
            #expect(rows[0].keys == ["id", "number", "name", "finish", "maker"])
            let id = rows[4]["id"].string ?? ""
            let reviews = try await home.run("call @api node.Part.reviews id=\(id) --all --strict --select text")
            #expect(reviews.lines == (0..<120).map { #"{"text":"On Part 5: \#($0)"}"# })
            for end in ["last=50", "--backwards"] {
                let backwards = try await home.run("call @api parts \(end) --all --strict --select number")
                #expect(backwards.status == 0 && Set(backwards.lines).count == 230, "\(backwards.errors)")
                #expect(backwards.lines.first == #"{"number":181}"#)
            }

            #expect(try await home.run("call @api addPart input.name=Bolt").status == 2)
            let added = try await home.run("call @api addPart input.finish=PAINTED --yes", "input.name=\"M8\" } {")
            #expect(added.status == 0 && added.json["data"]["addPart"]["name"] == "\"M8\" } {")
            let painted = try await home.run("call @api parts finish=PAINTED --select number --format csv")
            #expect(painted.output.split(whereSeparator: \.isNewline) == ["number", "231"])
            #expect(try await home.run("call @api parts").errors.contains("This is the first page."))
        }
    }

    @Test func ariadneLeadsFromAnAddressToAllRowsToARelatedListAndToAMutation() async throws {
        try await withServer("ariadne_library.py") { base in
            let home = try Home()
            #expect(try await home.run("add api \(base)").errors.contains("with 12 operations"))
            let lists =
                [0, 1, 2, 3, 20, 40, 130].map { ("authors upTo=\($0)", $0) } + [
                    ("authors limit=100", 130), ("authors limit=1 upTo=5", 5), ("authors offset=100", 30),
                    ("bookPage", 140),
                    ("authors --select name", 130), ("genres", 100), ("author.books id=1", 35),
                ]
            for (call, count) in lists {
                let result = try await home.run("call @api \(call) --all --strict")
                #expect(result.status == 0 && result.errors.isEmpty, "\(call): \(result.errors)")
                #expect(result.lines.count == count && Set(result.lines).count == count, "\(call)")
            }
            let added = try await home.run("call @api addBook authorId=1 title=Emma --all")
            #expect(added.json == ["ok": true, "book": ["id": "141", "title": "Emma"]])
            #expect(try await home.run("call @api bookPage --all").lines.count == 141)
            let refused = try await home.run("call @api genres -d", "{ nope }")
            #expect(refused.status == 1 && refused.errors.contains("Cannot query field 'nope'"))
        }
    }

    @Test func aListComesWholeOrTheCallSaysWhyNot() async throws {
        try await withServer("ariadne_library.py") { base in
            let home = try Home()
            for call in ["newest", "startAt", "keyset", "onlyAfter", "onlyStart", "latest", "latest --backwards"] {
                let result = try await home.run("call \(base) \(call) --all")
                #expect(result.status == 0 && result.errors.isEmpty, "\(call): \(result.errors)")
                #expect(result.lines.count == 140 && Set(result.lines).count == 140, "\(call)")
            }
            let cases: [(call: String, status: Int32, count: Int, message: String)] = [
                ("authors --backwards", 2, 0, "--backwards is for a connection"),
                ("lend", 1, 20, "sent only once"), ("lend --allow-partial", 0, 20, "may not be whole"),
                ("authors --select name,books.title", 2, 0, "--allow-partial"),
                ("authors --select name,books.title --allow-partial", 0, 130, "Only the first page of books"),
                ("authors --select name,books.title --strict", 2, 0, "--strict cannot be met"),
                ("latest strict=true", 1, 0, "Libretto chose last=50"),
                ("author.books id=999", 1, 0, "data.author is null"),
                ("authors --columns name,books", 0, 130, "--select chooses"),
            ]
            for (call, status, count, message) in cases {
                let result = try await home.run("call \(base) \(call) --all")
                #expect(result.status == status && result.lines.count == count, "\(call)")
                #expect(result.errors.contains(message), "\(call): \(result.errors)")
            }
        }
    }

    @Test func rowsThatAreEqualAreAllKeptOrTheWalkFails() async throws {
        try await withServer("strawberry_shop.py") { base in
            let result = try await libretto("call", base, "parts", "first=2", "--select", "maker.name", "--all")
            #expect(result.status == 0 && result.lines.count == 230)
        }
        try await withServer("ariadne_library.py") { base in
            let counted = try await libretto("call", base, "bookPage", "--select", "author.name", "--all")
            #expect(counted.status == 0 && counted.lines.count == 140)
            let alike = try await libretto("call", base, "author.books", "id=1", "--select", "author.name", "--all")
            #expect(alike.status == 1 && alike.errors.contains("tells the rows apart"))
        }
    }

    @Test func errorsFailTheCallWithTheirPathsAndTheDataIsKept() async throws {
        try await withServer("strawberry_shop.py") { base in
            let one = try await libretto("call", base, "shelf", "id=2")
            #expect(one.status == 1 && one.json["data"]["shelf"]["id"] == 2)
            #expect(one.errors.contains("shelf.load: The scale of shelf 2 is broken."))
            let row = try await libretto("call", base, "shelf", "id=2", "--all")
            #expect(row.status == 1 && row.ids == [2])
            let all = try await libretto("call", base, "shelves", "--all")
            #expect(all.status == 1 && all.ids == Array(1...120))
            #expect(all.errors.contains("Page 1, shelves.1.load") && all.errors.contains("shelf 70 is broken"))

            let folder = try ScratchFolder()
            let file = try folder.write("earlier", to: "out.json")
            for call in [["shelf", "id=2"], ["shelves", "--all"]] {
                let saved = try await libretto(["call", base] + call + ["-o", file.path])
                #expect(saved.status == 1 && saved.errors.contains("is kept in"))
                #expect(try String(contentsOf: file, encoding: .utf8) == "earlier")
            }
        }
    }

    @Test func aTypedQueryTakesVariablesAndPages() async throws {
        try await withServer("strawberry_shop.py") { base in
            let query = """
                query($n: Int!, $c: String) {
                  rows: parts(first: $n, after: $c) { edges { node { id: number } } pageInfo { hasNextPage endCursor } }
                }
                """
            let result = try await libretto("call", base, "parts", "n=90", "-d", query, "--all", "--strict")
            #expect(result.status == 0 && result.ids == Array(1...230))
        }
    }

    @Test func theSchemaIsAskedForWithTheProfilesSignIn() async throws {
        try await withServer("strawberry_shop.py") { base in
            let home = try Home()
            #expect(try await home.run("add api \(base)/private/graphql").errors.contains("libretto login @api"))
            #expect(try await home.run("endpoints @api").status == 4)
            #expect(try await home.run("login @api --flow token", typing: "sesame\n").status == 0)
            #expect(try await home.run("call @api shelf id=1").json == ["data": ["shelf": ["id": 1, "load": 10]]])
            let curl = try await home.run("call @api shelf id=1 --curl")
            #expect(curl.output.contains("Authorization") && !curl.output.contains("sesame"))
        }
    }

    @Test func withoutIntrospectionTheFileIsAskedFor() async throws {
        try await withServer("strawberry_shop.py") { base in
            let home = try Home()
            let refused = try await home.run("add api \(base)/closed/graphql")
            #expect(refused.status == 1 && refused.errors.contains("introspection is off"))
            let called = try await home.run("call \(base)/closed/graphql greeting")
            #expect(called.status == 1 && called.errors == refused.errors)
            let file = try home.folder.write("type Query { greeting: String! }", to: "schema.graphql")
            #expect(try await home.run("call \(file.path) greeting").errors.contains("--base URL"))
            try await home.run("add api \(file.path) --base \(base)/closed/graphql")
            #expect(try await home.run("call @api greeting").json == ["data": ["greeting": "Hello"]])
        }
    }

    @Test func anAddressThatShowsNoSignOfGraphQLGetsNoPost() async throws {
        let result = try await Home().run("add api \(try demoURL("/stations")) -v")
        let direct = try await libretto("endpoints", demoURL("/stations"), "-v")
        #expect(result.errors.contains("GET ") && direct.errors.contains("GET "))
        #expect(!(result.errors + direct.errors).contains("POST "))
    }

    @Test func whatDoesNotApplyIsRefused() async throws {
        let schema = Project.root.appending(path: "Tests/Fixtures/descriptions/shop.graphql").path
        let call = ["call", schema, "parts", "--base", "http://127.0.0.1:1/graphql"]
        let cases = [
            (["call", try demoURL("/openapi.json"), "listStations", "--select", "id"], "--select is for GraphQL"),
            (call + ["--select", "id", "-d", "{ me }"], "does not go with"), (call + ["--select", ""], "needs fields"),
            (call + ["-d", #"{"query": "{ me }"}"#], "is the query and not JSON"), (call + ["--check"], "GraphQL"),
            (
                ["swift", schema, "--package", try ScratchFolder().url.path, "--name", "Shop"],
                "not made from a GraphQL"
            ),
        ]
        for (arguments, message) in cases {
            let result = try await libretto(arguments)
            #expect(result.status == 2 && result.errors.contains(message), "\(result.errors)")
        }
    }
}
