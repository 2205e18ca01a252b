import ExplorerCatalog
import Foundation
import TestSupport
import Testing

struct HTTPFileFaultTests {
    let folder: ScratchFolder
    let root = "http://127.0.0.1:9"

    init() throws { folder = try ScratchFolder() }

    func open(_ text: String) throws -> Catalog {
        try Catalog(httpFileAt: folder.write(text, to: "api.http").path, environment: HTTPFileEnvironment(process: [:]))
    }

    @Test func whatNeedsAnUnreadBlockIsLeftOutWithIt() throws {
        let catalog = try open(
            """
            # @expect nonsense
            # @name login
            POST \(root)/login
            ###
            # @name me
            GET \(root)/{{login.response.body.$.id}}
            ###
            GET \(root)/{{me.response.body.$.id}}
            ###
            USERS
            @page = 2
            ###
            # @disabled
            GRPC \(root)
            ###
            PUT \(root)/users/{{page}}

            a body of no stated type
            """)
        #expect(catalog.unreadBlocks.map(\.line) == [1, 6, 8, 10])
        #expect(catalog.unreadBlocks[2].reason == "It needs 'me', which cannot be read.")
        #expect(try catalog.endpoints.map { try TypedCall($0).request().url.path } == ["/users/2"])
        #expect(catalog.warnings.count == 5)
    }

    @Test(arguments: [
        ("$randomInt 5 5", "the first is the smaller"), ("$datetime 'MMMM Do'", "YYYY, MM, DD"),
        ("$timestamp 1 day", "such as -3 h"), ("$random.alphabetic(0)", "from 1 to 10000"),
        ("$auth.token(\"main\")", "libretto login"), ("guest.name", "from a file with < FILE"),
    ])
    func aVariableWithNoValueGivesItsCause(name: String, words: String) throws {
        let endpoint = try open("POST \(root)\nContent-Type: text/plain\n\nHello {{\(name)}}").endpoints[0]
        let message = try #require(throws: CallProblems.self) { try TypedCall(endpoint).request() }.description
        #expect(message.contains(words), "\(message)")
    }

    @Test func aFaultInAnEnvironmentNamesItsFileAndLine() throws {
        try folder.write("/* one\ntwo */ {\n\"$shared\": {\"q\": \"secret\",}\n}", to: "http-client.env.json")
        let message = try failure { try open("GET \(root)") }.description
        #expect(message.contains("http-client.env.json: ") && message.contains("line 3"), "\(message)")
        #expect(!message.contains("secret"))
    }

    @Test func aBodyFileThatIsTooLargeIsNamed() throws {
        try folder.write(Data(count: 17 << 20), to: "body.txt")
        let message = try failure { try open("POST \(root)\n\n<@ body.txt") }.description
        #expect(message.contains("api.http:3: 'body.txt' is larger than the limit of 16"), "\(message)")
    }

    @Test(arguments: [("\n", "more lines"), ("{{", "more {{")])
    func aFileOfTooManyPiecesIsRefused(piece: String, words: String) throws {
        let text = "POST \(root)\n\n" + String(repeating: piece, count: 1_000_001)
        #expect(try failure { try open(text) }.description.contains(words + " than the limit of 1,000,000"))
    }
}
