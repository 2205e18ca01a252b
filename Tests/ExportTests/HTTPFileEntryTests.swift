import ExplorerCatalog
import ExplorerExport
import ExplorerSession
import Foundation
import Libretto
import LibrettoPlumbing
import TestSupport
import Testing

struct HTTPFileEntryTests {
    @Test(arguments: ["text/plain", "application/x-ndjson", "application/x-www-form-urlencoded"])
    func aBodyReadsBackTheSameOrIsRefused(type: String) throws {
        let folder = try ScratchFolder()
        let session = try Session(SessionSettings(environment: ["HOME": folder.url.path]))
        var random = SeededGenerator(seed: 9)
        let words = ["\n", "\n", "\r\n", "\r", " ", "\t", "a", "b=1", "&", "é", "\\n", "{", "}", "###", "{{x}}"]
        var written = 0
        for _ in 0..<150 {
            let body = (0..<5).compactMap { _ in words.randomElement(using: &random) }.joined()
            var spec = CallSpec(.post, literal: "http://127.0.0.1:9/a")
            spec.body = .bytes(.data(Data(body.utf8)), contentType: type)
            guard let entry = try? HTTPFileEntry(session.prepare(spec), in: folder.url) else { continue }
            written += 1
            let path = try folder.write(entry.text, to: "a.http").path
            let file = try Catalog(httpFileAt: path, environment: HTTPFileEnvironment(process: [:]))
            let read = try session.prepare(CallSpec(.operation(try #require(file.endpoints.first))))
            var sent = String(decoding: try #require(read.request.body?.data), as: UTF8.self)
            var expected = body
            // A form gains escapes, and JSON Lines its last line feed.
            if type.hasSuffix("urlencoded") { sent = PercentEncoding.unescape(sent) }
            if type.hasSuffix("ndjson"), body.utf8.last != 0x0A { expected += "\n" }
            #expect(sent.hasSameBytes(as: expected), "\(body.debugDescription) as \(entry.text.debugDescription)")
        }
        #expect(written > 50)
    }
}
