import ExplorerCatalog
import Foundation
import Libretto
import TestSupport
import Testing

@Suite struct GraphQLCallTests {
    private let catalog: Catalog

    init() throws { catalog = try Catalog(contentsOf: shopSchemaFile) }

    private func plan(_ name: String, _ values: [String] = [], select: String? = nil, query: String? = nil) throws
        -> PlannedCall
    {
        var spec = CallSpec(.operation(try catalog.endpoint(named: name)))
        for value in values {
            let pair = value.split(separator: "=", maxSplits: 1).map(String.init)
            spec.values.append((.argument(pair[0]), pair[1]))
        }
        if let select { spec.values.append((.selection, select)) }
        if let query { spec.values.append((.graphQLQuery, query)) }
        var context = CallContext(environment: ["SECRET": "hunter2"])
        context.baseURL = URL(string: "http://127.0.0.1:1/graphql")
        return try CallPlanner.plan(spec, in: context)
    }

    private func body(of call: PlannedCall) throws -> JSON { try JSON(parsing: call.request.body?.data ?? Data()) }

    private func text(of call: PlannedCall) -> String {
        (call.graphQL?.query.text ?? "").split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    private func problem(_ work: () throws -> PlannedCall) -> String {
        do { return "Planned as " + text(of: try work()) } catch { return "\(error)" }
    }

    @Test func theUsualSelectionHasScalarsAndWhatTellsRelatedObjects() throws {
        let call = try plan("parts")
        #expect(
            text(of: call)
                == "query Parts($first: Int, $after: String) { parts(first: $first, after: $after) { nodes { "
                + "id name class size { width height } maker { id name } madeAt parent { id name } } totalCount "
                + "pageInfo { hasNextPage endCursor } } }")
        #expect(try body(of: call)["variables"] == ["first": 50])
        #expect(call.request.method == .post && call.request.isRepeatable)
        #expect(call.request.url.absoluteString == "http://127.0.0.1:1/graphql")
    }

    @Test func aUnionHasAFragmentForEachMemberAndAliasesWhereTheyClash() throws {
        let query = text(of: try plan("search", ["text=a"], select: "name"))
        #expect(
            query.hasSuffix(
                "{ __typename ... on Part { name } ... on Maker { name_Maker: name } ... on Note { name_Note: name } } }"
            ))
    }

    @Test func aMutationIsAWriteAndSelectsWhatItChanged() throws {
        let call = try plan("addPart", ["input.name=a"])
        #expect(!call.request.isRepeatable && text(of: call).hasSuffix("{ ok part { id name class madeAt } } }"))
        #expect(text(of: try plan("admin.resetAll")) == "mutation ResetAll { admin { resetAll } }")
        #expect(try !plan("parts", query: "mutation { removeParts(where: {}) }").request.isRepeatable)
    }

    @Test func valuesTravelAsVariablesAndNeverInTheQuery() throws {
        var random = SeededGenerator(seed: 7)
        let usual = text(of: try plan("search", ["text=a"]))
        for _ in 0..<200 {
            let value = "x" + random.awkwardText()
            let call = try plan("search", ["text=" + value])
            #expect(try body(of: call)["variables"]["text"].string == value && text(of: call) == usual)
        }
    }

    @Test func valuesAreReadByTheirTypes() throws {
        let values = [
            "finish=RAW,PAINTED", #"where={"name":"a"}"#, "where.weight=3", "where.not.not.name=7", "first=2",
        ]
        #expect(
            try body(of: plan("parts", values))["variables"] == [
                "first": 2, "finish": ["RAW", "PAINTED"],
                "where": ["name": "a", "weight": 3, "not": ["not": ["name": "7"]]],
            ])
        let scalars = try body(of: plan("search", ["text=1", "since=2030", #"raw={"a":1}"#]))["variables"]
        #expect(scalars == ["text": "1", "since": "2030", "raw": ["a": 1]])
    }

    @Test func aSecretInAnInputObjectKeepsItsPlace() throws {
        let call = try plan("addPart", ["input.name=a", "input.password=${SECRET}"])
        guard case .bytes(let content) = call.rendered.body else { throw SetupFailure("There is no body.") }
        #expect(content.text.contains("hunter2") && !content.masked.contains("hunter2"))
    }

    @Test(arguments: [
        ("part", [], "The argument 'id' is required."),
        ("addPart", [], "The argument 'input.name' is required."),
        ("removeParts", [], "The argument 'where' is required."),
        ("addPart", ["input.name=a", "input.finish=RED"], "must be one of 'RAW', 'PAINTED', 'GILT'"),
        ("addPart", [#"input={"name":"a","sizes":[{"width":"1"}]}"#], "'input.sizes.0.width' must be an integer"),
        ("addPart", [#"input={"name":"a","colour":1}"#], "has no member 'colour'"),
        ("addPart", [#"input={"name":null}"#], "'input.name' cannot be null"),
        ("parts", ["first=3000000000"], "an integer of 32 bits"),
        ("parts", ["frist=1"], "There is no argument 'frist'. Did you mean 'first'?"),
        ("part.makr", [], "Part has no field 'makr'. Did you mean 'maker'?"),
        ("parts.name", [], "use --select name"),
    ])
    func aWrongCallNamesItsFault(name: String, values: [String], message: String) {
        let found = problem { try plan(name, values) }
        #expect(found.contains(message), "\(found)")
    }

    @Test(arguments: [
        ("name,maker.city", "{ nodes { name maker { city } } totalCount"),
        ("nodes.name", "{ nodes { name } totalCount"), ("totalCount", "{ totalCount } }"),
        ("size, code", "{ nodes { size { width height } code }"),
        ("twins.name", "twins(first: 50) { nodes { name } pageInfo { hasNextPage } }"),
        ("twins.totalCount", "twins { totalCount }"), ("price", "needs the argument 'currency'"),
        ("name.first", "String has no field 'first'"), ("id } evil {", "Part has no field '}'"),
        (String(repeating: "parent.", count: 5000) + "id", "12 levels"),
    ])
    func aSelectionIsWrittenOrRefused(select: String, expected: String) {
        let found = problem { try plan("parts", select: select) }
        #expect(found.contains(expected), "\(found)")
    }

    @Test(arguments: [
        ("{ a } { b }", "second operation"),
        ("{ ...A } fragment A on Root { ...A }", "in a circle"), ("{ me { } }", "Line 1, column 6"),
        (#"{ search(text: "${SECRET}") }"#, "Declare a variable"), (#"{ a(password: "x") }"#, "is a secret"),
        (#"query($password: String = "x") { a }"#, "is a secret"),
        ("query($n: Int!) { a(n: $n) }", "The argument 'n' is required."),
        (
            "{ ...F0 } fragment F40 on Root { a } "
                + (0..<40).map { "fragment F\($0) on Root { ...F\($0 + 1) ...F\($0 + 1) }" }.joined(), "far too often"
        ),
    ])
    func aTypedQueryThatCannotBeSentIsRefused(query: String, message: String) {
        let found = problem { try plan("parts", query: query) }
        #expect(found.contains(message), "\(found)")
    }

    @Test func theSchemaSaysHowAListIsPaged() throws {
        func paging(_ call: PlannedCall) -> GraphQLList.Paging? { call.graphQL?.list?.paging }
        #expect(
            try paging(plan("parts", ["last=5"]))
                == .cursor(at: "data.parts.pageInfo.startCursor", variable: "variables.before", isBackwards: true))
        #expect(try paging(plan("notes")) == .offset(variable: "variables.offset"))
        #expect(try body(of: plan("notes"))["variables"] == ["limit": 50])
        #expect(try paging(plan("me.parts")) == .whole && paging(plan("me")) == nil)
        let typed =
            "query($c: String) { p: parts(after: $c) { n: nodes { id } pageInfo { hasNextPage e: endCursor } } }"
        let list = try #require(try plan("me", query: typed).graphQL?.list)
        #expect(list.rows == "data.p.n")
        #expect(list.paging == .cursor(at: "data.p.pageInfo.e", variable: "variables.c", isBackwards: false))
    }

    @Test func aRowLeadsOnOnlyByAWayThatFindsItAgain() throws {
        func links(_ call: PlannedCall, _ reply: JSON, at path: JSONPath) throws -> [String] {
            let found = try GraphQLLinks(from: reply[path: path], answering: #require(call.graphQL))?.links ?? []
            return found.map { "\($0.endpoint.path) " + $0.values.map { "\($0.name)=\($0.text)" }.joined() }
        }
        let page: JSON = ["data": ["parts": ["nodes": [["id": "p1", "maker": ["id": "m1"]]]]]]
        #expect(
            try links(plan("parts"), page, at: "data.parts.nodes.0")
                == ["size", "maker", "twins", "parent"].map { "node.Part.\($0) id=p1" } + ["node.Part id=p1"])
        // `parentOf(id:)` gives a maker too, but another.
        #expect(try links(plan("parts"), page, at: "data.parts.nodes.0.maker").isEmpty)
        #expect(try links(plan("me"), ["data": ["me": ["name": "a"]]], at: "") == ["me.parts ", "me "])
        let parent: JSON = ["data": ["parentOf": ["name": "a"]]]
        #expect(try links(plan("parentOf", ["id=7"]), parent, at: "") == ["parentOf.parts id=7", "parentOf id=7"])
        #expect(try links(plan("parentOf", ["id=${SECRET}"]), parent, at: "").isEmpty)
    }
}
