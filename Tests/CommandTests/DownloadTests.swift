import Foundation
import TestSupport
import Testing

@Suite struct DownloadTests {
    @Test(arguments: [false, true]) func aBrokenDownloadGoesOnUnlessTheFileHasChanged(changes: Bool) async throws {
        let nginx = try await Nginx.shared
        let folder = try ScratchFolder()
        let name = UUID().uuidString
        let source = try nginx.folder.write((1...200_000).map(String.init).joined(), to: name)
        // A file that has only just changed cannot be resumed.
        try FileManager.default.setAttributes([.modificationDate: Date() - 60], ofItemAtPath: source.path)
        let arguments = ["get", nginx[.plain, "/" + name].absoluteString, "-C", "-o", folder["copy"].path]
        // A limit on the size of files stops it midway, as a full disk would.
        let limited = #"ulimit -c 0; ulimit -f 200; exec "$0" "$@""#
        #expect(try await run(["bash", "-c", limited, Project.binary] + arguments).status != 0)
        #expect(folder.names == ["copy.libretto-part", "copy.libretto-part.json"])
        if changes { try nginx.folder.write((2...200_001).map(String.init).joined(), to: name) }
        let result = try await libretto(arguments)
        #expect(result.status == 0 && folder.names == ["copy"])
        #expect(result.errors.hasPrefix(changes ? "Started again" : "Resumed after 200.0 KB."))
        #expect(try await run(["cmp", source.path, folder["copy"].path]).status == 0)
    }

    @Test(arguments: [
        ["-C"], ["-C", "-", "-o", "-"], ["-C", "-o", "x", "--all"], ["-C", "-o", "x", "-H", "Range: bytes=1-"],
    ])
    func whatCannotBeResumedIsWrongUsage(flags: [String]) async throws {
        #expect(try await libretto(["get", faultURL("/ok")] + flags).status == 2)
    }

    @Test func aPartNeverReplacesAFile() async throws {
        let nginx = try await Nginx.shared
        let name = UUID().uuidString
        let file = try nginx.folder.write("0123456789", to: name)
        let url = nginx[.plain, "/" + name].absoluteString
        #expect(try await libretto("get", url, "-H", "Range: bytes=4-", "-o", file.path).status == 1)
        #expect(try String(contentsOf: file, encoding: .utf8) == "0123456789")
        #expect(try await libretto("get", url, "-H", "Range: bytes=0-", "-o", file.path).status == 0)
    }
}
