import Foundation
import LibrettoCore
import TestSupport
import Testing

struct MultipartTests {
    private struct Upload: MultipartRoute {
        let path = "upload"
        var parameters: [String: Int]?
        var headers: [String: String] = [:]
        var parts: [MultipartPart] = []
    }

    /// The body, with `B` for its boundary.
    private func text(_ route: some Route) async throws -> String {
        let request = try build(route)
        let boundary = try #require(request.headers["Content-Type"]?.components(separatedBy: "boundary=").last)
        let data = try #require(try await request.body?.chunks.collect())
        #expect(request.body?.length == Int64(data.count))
        return String(decoding: data, as: UTF8.self).replacing(boundary, with: "B")
    }

    @Test func parametersComeFirstAndFilesAreReadInPlace() async throws {
        let folder = try ScratchFolder()
        let file = try folder.write("a,b", to: "rows.CSV")
        let expected = [
            "--B", #"Content-Disposition: form-data; name="n""#, "", "1", "--B",
            #"Content-Disposition: form-data; name="f"; filename="rows.CSV""#, "Content-Type: text/csv", "", "a,b",
            "--B--", "",
        ]
        let route = Upload(parameters: ["n": 1], parts: [MultipartPart(name: "f", file: file)])
        #expect(try await text(route) == expected.joined(separator: "\r\n"))
        #expect(folder.names == ["rows.CSV"])
    }

    @Test func quotesAndLineBreaksInNamesAreEscaped() async throws {
        let part = MultipartPart(name: "a\r\nX: 1", data: Data(), filename: "5\" disk\n.txt")
        #expect(try await text(Upload(parts: [part])).contains(#"name="a%0D%0AX: 1"; filename="5%22 disk%0A.txt""#))
    }

    @Test func aContentTypeWithALineBreakIsRefused() {
        let part = MultipartPart(name: "a", data: Data(), contentType: "text/plain\r\nX: 1")
        #expect(refusal { try build(Upload(parts: [part])) }.contains("line break"))
    }

    @Test(arguments: ["multipart/form-data", "multipart/related; boundary=mine"])
    func aDeclaredTypeGetsTheRealBoundary(type: String) async throws {
        let route = Upload(headers: ["Content-Type": type])
        #expect(try build(route).headers["Content-Type"]?.components(separatedBy: "boundary=").count == 2)
        #expect(try await text(route) == "--B--\r\n")
    }

    @Test func anotherDeclaredTypeIsRefused() {
        #expect(refusal { try build(Upload(headers: ["Content-Type": "text/csv"])) }.contains("text/csv"))
    }

    @Test func anImageIsNamedAfterItsFormatUnlessItHasAName() async throws {
        struct Avatar: ImageUploadRoute {
            let path = "avatar"
            let image = Data("PNG".utf8)
            let format = ImageFormat.png
            let filename: String?
        }
        let head = "name=\"image\"; filename=\"image.png\"\r\nContent-Type: image/png\r\n\r\nPNG"
        #expect(try await text(Avatar(filename: nil)).contains(head))
        #expect(try await text(Avatar(filename: "me.png")).contains(#"filename="me.png""#))
    }
}
