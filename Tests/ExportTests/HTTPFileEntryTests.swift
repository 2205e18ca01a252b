import ExplorerCatalog
import ExplorerExport
import ExplorerSession
import Foundation
import Libretto
import TestSupport
import Testing

struct HTTPFileEntryTests {
    @Test(arguments: ["text/plain", "application/x-ndjson", "application/x-www-form-urlencoded"])
    func aBodyReadsBackByteForByteOrIsRefused(type: String) throws {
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
            #expect(
                read.request.body?.data == Data(body.utf8), "\(body.debugDescription) as \(entry.text.debugDescription)"
            )
        }
        #expect(written > 50)
    }
}
