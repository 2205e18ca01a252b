import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

struct AtomicFileTests {
    let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    func replace(_ name: String, access: AtomicFile.Access = .unchanged) throws {
        try AtomicFile.write(
            Data("new".utf8), to: name.hasPrefix("/") ? name : folder.url.path + "/" + name, access: access)
    }

    func text(_ name: String) throws -> String { try String(contentsOf: folder[name], encoding: .utf8) }

    func mode(_ name: String) throws -> Int? {
        try FileManager.default.attributesOfItem(atPath: folder[name].path)[.posixPermissions] as? Int
    }

    @Test func withoutACommitNothingChangesAndNothingIsLeft() throws {
        try AtomicFile(path: folder.write("old", to: "a").path).append(Data("new".utf8))
        #expect(try text("a") == "old" && folder.names == ["a"])
    }

    @Test(arguments: [0o600, 0o640, 0o664, 0o777]) func aFileKeepsItsMode(old: Int) throws {
        chmod(try folder.write("old", to: "a").path, mode_t(old))
        try replace("a")
        #expect(try text("a") == "new" && mode("a") == old)
        try replace("a", access: .ownerOnly)
        #expect(try mode("a") == 0o600)
    }

    @Test(arguments: [true, false]) func aChainOfLinksStays(targetExists: Bool) throws {
        try folder.write("old", to: targetExists ? "in/a" : "in/other")
        symlink("a", folder["in/near"].path)
        symlink(folder["in/near"].path, folder["far"].path)
        try replace("far")
        #expect(try text("in/a") == "new")
        #expect(try FileManager.default.destinationOfSymbolicLink(atPath: folder["in/near"].path) == "a")
    }

    @Test(arguments: ["absent/", "file/", "in", "in/", "absent/a", "loop"])
    func whatCannotBeAFileIsRefused(name: String) throws {
        try folder.write("old", to: "file")
        try folder.write("old", to: "in/a")
        symlink("loop", folder["loop"].path)
        let error = #expect(throws: FileError.self) { try replace(name) }
        #expect(error?.description.contains(name) == true)
        #expect(try folder.names == ["file", "in", "loop"] && text("file") == "old")
    }

    @Test(arguments: ["/dev/fd/", "/proc/self/fd/"]) func anOpenDescriptorIsWrittenAtItsOwnOffset(prefix: String) throws
    {
        let log = try FileHandle(forWritingTo: folder.write("", to: "log"))
        try log.write(contentsOf: Data("before ".utf8))
        symlink(prefix + String(log.fileDescriptor), folder["link"].path)
        try replace(prefix + String(log.fileDescriptor))
        try replace("link")
        try log.write(contentsOf: Data(" after".utf8))
        try log.close()
        #expect(try text("log") == "before newnew after")
    }

    @Test(.disabled(if: getuid() == 0, "Root may write any file."))
    func aReadOnlyFileIsNotReplaced() throws {
        chmod(try folder.write("old", to: "a").path, 0o444)
        #expect(throws: FileError.self) { try replace("a") }
    }
}
