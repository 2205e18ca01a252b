import Foundation
import LibrettoCore
import TestSupport
import Testing

struct AtomicFileTests {
    private func replace(_ url: URL, commits: Bool = true) throws {
        let file = try AtomicFile(url)
        try file.append(Data("new".utf8))
        if commits { try file.commit() }
    }

    @Test func withoutACommitNothingChangesAndNothingIsLeft() throws {
        let folder = try ScratchFolder()
        try replace(folder.write("old", to: "a"), commits: false)
        #expect(try String(contentsOf: folder["a"], encoding: .utf8) == "old")
        #expect(folder.names == ["a"])
    }

    @Test func aCommitGoesThroughALinkAndKeepsThePermissions() throws {
        let folder = try ScratchFolder()
        chmod(try folder.write("old", to: "a").path, 0o640)
        try FileManager.default.createSymbolicLink(at: folder["link"], withDestinationURL: folder["a"])
        try replace(folder["link"])
        #expect(try String(contentsOf: folder["a"], encoding: .utf8) == "new")
        #expect(try FileManager.default.attributesOfItem(atPath: folder["a"].path)[.posixPermissions] as? Int == 0o640)
    }

    @Test func anOpenDescriptorIsAppendedToAndNotReplaced() throws {
        let folder = try ScratchFolder()
        let log = try FileHandle(forWritingTo: folder.write("old", to: "log"))
        try replace(URL(filePath: "/dev/fd/\(log.fileDescriptor)"))
        try log.close()
        #expect(try String(contentsOf: folder["log"], encoding: .utf8) == "oldnew")
    }

    @Test(.disabled(if: getuid() == 0, "Root may write any file."))
    func aReadOnlyFileIsNotReplaced() throws {
        let folder = try ScratchFolder()
        chmod(try folder.write("old", to: "a").path, 0o444)
        #expect(throws: FileError.self) { try replace(folder["a"]) }
    }
}
