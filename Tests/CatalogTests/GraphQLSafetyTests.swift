import ExplorerCatalog
import Foundation
import Libretto
import TestSupport
import Testing

/// Where a guess about a schema would reach another row, run a mutation or change a value.
@Suite struct GraphQLSafetyTests {
    private static let schema = """
        scalar SKU scalar PhoneNumber scalar BigInt scalar JSON
        type Query {
          cities: [City!]!  city(name: String!): City
          lines(orderId: ID, locale: String): [Line!]!  line(id: ID!, orderId: ID, locale: String): Line
          order(id: ID!): Order
          docs: [Doc!]!  doc(id: ID!, version: Int): Doc
          pages(filter: Where): [Page!]!  page(id: ID!, locale: String = "en"): Page
          basket(id: ID!): Basket  item(id: ID!, basket: ID): Item
          makers(after: String): [makers!]!  makers_row(after: String, id: Int): makers
          tags: [tags!]!  tags_by_pk(name: String!): tags
          echo(s: String, sku: SKU, phone: PhoneNumber, big: BigInt, j: JSON): String
        }
        type City { id: ID! name: String! }
        type Line { id: ID! }
        type Doc { id: ID! version: Int }
        input Where { locale: String }
        type Page { id: ID! }
        type Basket { id: ID! items: [Item!]! }
        type Item { id: ID! }
        type Order { id: ID! lines: [Line!]! }
        type makers { id: Int }
        type tags { name: String! }
        type Mutation { admin: Admin  account(id: ID!): Account  logOut: Done  refresh: TokenPayload  tag: tags }
        extend type Mutation { member(id: ID!): Member  system: System  deleteCookie: Gone  signOut: LogoutMutation }
        type Member { id: ID! suspend: Boolean }
        type System { db: Admin }
        type Gone { deleted: Boolean }
        type LogoutMutation { ok: Boolean }
        type Admin { compact: Boolean reindex: Boolean }
        type Account { close: Boolean }
        type Done { ok: Boolean }
        type TokenPayload { token: String }
        """

    private func plan(_ call: String) throws -> PlannedCall {
        let folder = try ScratchFolder()
        let catalog = try Catalog(contentsOf: folder.write(Self.schema, to: "schema.graphql"))
        let words = call.split(separator: " ").map(String.init)
        var spec = CallSpec(.operation(try catalog.endpoint(named: words[0])))
        for pair in words.dropFirst().map({ $0.split(separator: "=").map(String.init) }) {
            spec.values.append((pair[0] == "select" ? .selection : .argument(pair[0]), pair[1]))
        }
        var context = CallContext(environment: ["SECRET": "hunter2"])
        context.baseURL = URL(string: "http://127.0.0.1:1/graphql")
        return try withExtendedLifetime(folder) { try CallPlanner.plan(spec, in: context) }
    }

    @Test(arguments: [
        ("cities", ""), ("lines", ""), ("lines orderId=7", "line id=2 orderId=7"),
        ("lines orderId=7 locale=sv", "line id=2 orderId=7 locale=sv"), ("lines orderId=${SECRET}", ""),
        ("order.lines id=7", "line id=2 orderId=7"), ("makers after=1", "makers_row id=2"),
        ("tags", "tags_by_pk name=Portland"), ("docs", "doc id=2 version=1"),
        ("pages filter.locale=fr", "page id=2 locale=fr"), ("basket.items id=5", "item id=2 basket=5"),
    ])
    func aRowIsLookedUpOnlyByWhatIsItsAlone(call: String, expected: String) throws {
        let graphQL = try #require(try plan(call).graphQL)
        let path = graphQL.query.resultPath
        let reply = try JSON(
            parsing: JSON(members: []).setting(path, to: [["id": 2, "name": "Portland", "version": 1]]).text())
        let links = try #require(GraphQLLinks(from: reply[path: path][0], answering: graphQL)).links
        let found = links.filter { $0.relation == .itself }.flatMap {
            [$0.endpoint.path] + $0.values.map { "\($0.name)=\($0.text)" }
        }
        #expect(found.joined(separator: " ") == expected)
    }

    @Test func fieldsThatMayBeMutationsAreNotSelectedUnasked() throws {
        for call in ["admin", "account id=1", "member id=1", "system select=db"] {
            #expect(throws: CallProblems.self) { try plan(call) }
        }
        let cases = [
            "admin.reindex": "reindex", "logOut": "ok", "refresh": "token", "tag": "name", "deleteCookie": "deleted",
            "signOut": "ok", "system select=db.reindex": "reindex",
        ]
        for (call, field) in cases {
            #expect(try plan(call).graphQL?.query.text.contains("{ \(field) }") == true)
        }
    }

    @Test(arguments: [
        ("sku=12345", #""12345""#), ("sku=12E3", #""12E3""#), ("sku=true", #""true""#), ("sku=null", "null"),
        (#"sku={"a":1}"#, #"{"a":1}"#), ("phone=123", #""123""#), ("big=9007199254740993", "9007199254740993"),
        ("j=[1]", "[1]"), ("s=null", "null"), (#"s="null""#, #""null""#), (#"s=""null"""#, #""\"null\"""#),
        (#"s="a""#, #""\"a\"""#),
    ])
    func aValueArrivesAsItWasMeant(argument: String, expected: String) throws {
        let body = try JSON(parsing: plan("echo " + argument).request.body?.data ?? Data())
        #expect(body["variables"].members.map { $0.value.text() } == [expected])
    }
}
