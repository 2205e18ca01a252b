import Foundation
import TestSupport
import Testing

/// Hosts, arguments and replies that are not plain ASCII, and advice for faults of the transport.
@Suite struct WireTextTests {
    @Test(arguments: [("Shift_JIS", "93fa967b", "日本"), ("windows-1251", "ece8f0", "мир")])
    func aDeclaredCharsetIsRead(charset: String, bytes: String, text: String) async throws {
        func hex(_ text: String) -> String { text.utf8.map { String(format: "%02x", $0) }.joined() }
        try await withServer("wire_server.py") { (server) async throws in
            let head = "HTTP/1.1 200 OK\r\nContent-Type: application/json; charset=\(charset)\r\n\r\n"
            let url = server + "/raw/" + hex(head + "[{\"a\":\"") + bytes + hex("\"}]")
            #expect(try await libretto("get", url, "--max-items", "1").lines == ["{\"a\":\"\(text)\"}"])
            #expect(try await onTerminal("libretto get \(url)").contains(text))
        }
    }

    @Test(arguments: ["C", "C.UTF-8"]) func anInternationalHostIsSentAsPunycode(locale: String) async throws {
        try await withServer("wire_server.py") { (proxy) async throws in
            let result = try await libretto(
                "get", "http://bücher.localhost/", "--proxy", proxy, environment: ["LC_ALL": locale])
            #expect(result.lines.contains("Host: xn--bcher-kva.localhost"), "\(result.errors)")
        }
    }

    @Test(arguments: [#""$1"/$'caf\xe9'"#, #""$1" -d $'caf\xe9'"#, #""$1" -H $'A: caf\xe9'"#])
    func bytesThatAreNotUTF8AreWrongUsage(arguments: String) async throws {
        let result = try await run(["bash", "-c", #""$0" post "# + arguments, Project.binary, faultURL("/echo")])
        #expect(result.status == 2 && result.errors.contains("is not UTF-8"))
    }

    @Test func adviceNamesTheRealCause() async throws {
        let secure = try await Nginx.shared[.http2, "/about"].absoluteString
        try await withServer("wire_server.py") { (server) async throws in
            for size in ["400x1000", "1x150000"] {
                let errors = try await libretto("get", server + "/headers/" + size).errors
                #expect(errors.contains("headers are larger") && !errors.contains("--max-body"))
            }
            let errors = try await libretto("get", secure, "--proxy", server).errors
            #expect(errors.contains("The proxy wants a user and password") && !errors.contains("not accepting"))
        }
    }
}
