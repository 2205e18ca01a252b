import Foundation
import LibrettoClient
import LibrettoTransport
import TestSupport
import Testing

/// Forms and uploads, read back by a server whose parser was not written here.
struct HTTPBinTests {
    private static let server = Task {
        let script = """
            import httpbin, werkzeug.serving
            server = werkzeug.serving.make_server("127.0.0.1", 0, httpbin.app, threaded=True)
            print(server.port, flush=True)
            server.serve_forever()
            """
        let process = try ChildProcess([Project.pythonTools + "/python", "-c", script])
        let url = URL(string: "http://127.0.0.1:\(try await process.firstLines(1)[0])")
        return (process: process, client: NetworkClient(baseURL: url, transport: HTTPTransport()))
    }

    private struct Upload: MultipartRoute {
        typealias Output = JSON
        let path = "post"
        var parameters: [String: String] = [:]
        let parts: [MultipartPart]
    }

    private let client: NetworkClient

    init() async throws { client = try await Self.server.value.client }

    @Test func anyQueryAndAnyFormAreReadBack() async throws {
        var random = SeededGenerator(seed: 12)
        let fields = Dictionary((0..<60).map { ("\($0)_" + random.awkwardText(), random.awkwardText()) }) { $1 }
        var request = BasicRequest(method: .post, path: "post", parameters: fields, encoding: .form)
        request.queryParameters = fields
        let reply = try await client.response(for: request)
        #expect(try reply.decode([String: String].self, at: "form") == fields)
        #expect(try reply.decode([String: String].self, at: "args") == fields)
    }

    @Test func aRepeatedNameIsReadAsAList() async throws {
        let request = BasicRequest(method: .post, path: "post", parameters: ["id": [1, 2]], encoding: .form)
        #expect(try await client.send(request, as: [String].self, at: "form.id") == ["1", "2"])
    }

    @Test func fieldsFilesAndBytesAreReadBack() async throws {
        let folder = try ScratchFolder()
        let text = String(repeating: "line\r\n--not a boundary\r\n", count: 30_000)
        let bytes = Data(0...255)
        let parts = [
            MultipartPart(name: "notes", file: try folder.write(text, to: "5\" disk\n.txt")),
            MultipartPart(name: "empty", file: try folder.write("", to: "empty")),
            MultipartPart(name: "blob", data: bytes, filename: "back\\slash\\"),
        ]
        let reply = try await client.send(Upload(parameters: ["é \"x\"": "a\r\nb"], parts: parts))
        #expect(reply["form"] == ["é \"x\"": "a\r\nb"])
        #expect(reply["files"]["notes"].string == text && reply["files"]["empty"].string == "")
        #expect(reply["files"]["blob"].string == "data:application/octet-stream;base64," + bytes.base64EncodedString())
        #expect(folder.names.count == 2)
    }

    @Test func anyPartsAreReadBack() async throws {
        var random = SeededGenerator(seed: 13)
        let files = Dictionary(uniqueKeysWithValues: (0..<40).map { ("f\($0)", random.awkwardText(length: 40)) })
        let parts = files.sorted { $0.key < $1.key }.map {
            MultipartPart(name: $0, data: Data($1.utf8), filename: "x" + random.awkwardText())
        }
        #expect(try await client.send(Upload(parts: parts), as: [String: String].self, at: "files") == files)
    }

    @Test func anImageArrivesWithItsType() async throws {
        struct Avatar: ImageUploadRoute {
            let method = HTTPMethod.put, path = "put", fieldName = "avatar"
            let image = Data([0xFF, 0xD8, 0xFF]), format = ImageFormat.jpeg
        }
        #expect(try await client.send(Avatar(), as: String.self, at: "files.avatar") == "data:image/jpeg;base64,/9j/")
    }
}
