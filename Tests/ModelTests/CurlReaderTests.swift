import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing
import TestSupport
import Testing

@testable import ExplorerModel

@Suite struct CurlReaderTests {
    static let url = "http://127.0.0.1:1/a"

    func request(_ command: String) throws -> NetworkRequest {
        let environment = ["KEY": "k&1"]
        let spec = try CurlReader(command, environment: environment).spec
        return try Session(SessionSettings(environment: environment)).prepare(spec).request
    }

    @Test(arguments: [
        ("curl -sXPUT URL -d a=1 -d b=2", "PUT /a a=1&b=2", "Content-Type: application/x-www-form-urlencoded"),
        ("curl -G URL?z=0 -d a=1 --data-urlencode \"k=$KEY +\"", "GET /a?z=0&a=1&k=k%261%20%2B ", ""),
        ("curl --json '{\"a\":' --json 1} --url URL", "POST /a {\"a\":1}", "Content-Type: application/json"),
        ("curl URL \\  \r\n -u \"$KEY:\"", "GET /a ", "Authorization: Basic ayYxOg=="),
        ("# List\ncurl -I URL --header=A:b -H 'a: c'", "HEAD /a ", "a: b, c"),
        ("curl URL --data-raw @x -H \"K: \\$$KEY${KEY:?}\"", "POST /a @x", "K: $k&1k&1"),
        (
            "curl ^\"URL^\" ^\n  -H ^\"K: $x^%^\" ^\n  --data-raw ^\"^{^\\^\"a^\\^\":1^}^\"", "POST /a {\"a\":1}",
            "K: $x%"
        ),
    ])
    func commandsMeanWhatTheyMeanToCurl(command: String, call: String, header: String) throws {
        let request = try request(command.replacing("URL", with: Self.url))
        let target = request.url.absoluteString.dropFirst("http://127.0.0.1:1".count)
        #expect("\(request.method) \(target) \(String(decoding: request.body?.data ?? Data(), as: UTF8.self))" == call)
        let headers = request.headers.map { "\($0.name): \($0.value)" }
        #expect(header.isEmpty ? headers.isEmpty : headers.contains(header), "\(headers)")
    }

    @Test(arguments: [
        ("curl URL -H \"K: $(cat key)\"", "no shell"), ("curl `x`", "no shell"), ("curl URL -d 'a", "never closed"),
        ("curl URL -H", "value of -H"), ("curl -s", "no URL"), ("curl URL -d @-", "standard input"),
        ("curl URL -d a -d @b", "joins a file"), ("curl URL -d $'\\xff'", "not UTF-8"), ("curl ${A:-b}", "Only $NAME"),
    ])
    func whatCannotBeReadIsRefusedWithItsCause(command: String, cause: String) throws {
        let error = try #require(throws: CallProblems.self) { try request(command.replacing("URL", with: Self.url)) }
        #expect(error.description.contains(cause))
    }

    @Test func aCommandPastItsLimitsIsRefused() {
        for (piece, count) in [(" -H a:b", 600), ("a", 1 << 20)] {
            let command = "curl \(Self.url)" + String(repeating: piece, count: count)
            #expect(throws: CallProblems.self) { try CurlReader(command, environment: [:]) }
        }
    }

    static let pieces = [
        "a", " ", "'", "\"", "\\", "$", "${KEY}", "$KEY", "`", "\n", "\r", "\t", "é", "\u{301}", "東", "😀", "#", "|",
        ";",
        "&", "^", "!", "=", "@", "-", "$(x)", "%",
    ]

    /// The same text in one of the shell's four kinds of quoting.
    static func quoted(_ text: String, using random: inout SeededGenerator) -> String {
        let scalars = text.unicodeScalars
        switch Int.random(in: 0..<4, using: &random) {
        case 0 where !scalars.contains("\r"): return "'" + text.replacingScalars("'", with: #"'\''"#) + "'"
        case 1 where !scalars.contains("\r"):
            return "\"" + scalars.map { "\"\\$`".unicodeScalars.contains($0) ? "\\\($0)" : "\($0)" }.joined() + "\""
        case 2 where !scalars.contains { $0.value < 0x20 }: return "''" + scalars.map { "\\\($0)" }.joined() + "''"
        default: return "$'" + text.utf8.map { "\\x" + String(0x100 + Int($0), radix: 16).dropFirst() }.joined() + "'"
        }
    }

    @Test func anyTextInAnyQuotingIsSentAsBashWouldPassIt() async throws {
        var random = SeededGenerator(seed: 18)
        var texts: [String] = []
        var words: [String] = []
        for _ in 0..<400 {
            let parts = (0..<3).map { _ in (0..<4).map { _ in Self.pieces.randomElement(using: &random)! }.joined() }
            let word = parts.map { Self.quoted($0, using: &random) }.joined()
            let body = try request("curl \(Self.url) \\\n --data-raw \(word)").body?.data
            #expect(body == Data(parts.joined().utf8), "\(word)")
            texts.append(parts.joined())
            words.append(word)
        }
        let bash = try await run(["bash"], input: Data("printf '%s\\0' \(words.joined(separator: " "))".utf8))
        #expect(bash.data == Data(texts.map { $0 + "\0" }.joined().utf8))
    }

    @Test func damagedCommandsAreReadOrRefused() {
        var random = SeededGenerator(seed: 19)
        let pieces =
            Self.pieces + [
                " -H ", " -F ", " -d", " -u ", " --", " -G", "$'", "\\u", "\\x", "${", "^\"", "://", Self.url,
            ]
        var readCount = 0
        for _ in 0..<2000 {
            let command = "curl " + (0..<8).map { _ in pieces.randomElement(using: &random)! }.joined()
            do {
                _ = try CurlReader(command, environment: [:])
                readCount += 1
            } catch {
                #expect(error is CallProblems, "\(command)")
            }
        }
        #expect((200..<1800).contains(readCount))
    }
}
