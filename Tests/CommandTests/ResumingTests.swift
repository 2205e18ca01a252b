import Foundation
import Libretto
import TestSupport
import Testing

/// The output of a run that stopped, and that of the run which resumes it, join into the list.
struct ResumingTests {
    private func marker(in errors: String) throws -> String {
        String(try #require(errors.firstMatch(of: /--resume (\S+)/), "\(errors)").1)
    }

    @Test(arguments: ["jsonl", "csv"]) func theCountAndTheColumnsCarryOver(format: String) async throws {
        try await withServer("awkward_pages.py") { base in
            let command = [
                "get", base + "/a?n=1000&fail=200", "--format", format, "--max-items", "350", "--retries", "0",
            ]
            let first = try await libretto(command)
            let second = try await libretto(command + ["--resume", marker(in: first.errors)])
            let whole = try await libretto(command)
            #expect(first.status == 5 && second.status == 0 && whole.status == 0)
            #expect(first.data + second.data == whole.data)
        }
    }

    @Test(arguments: [("jsonl", 100), ("csv", 100), ("jsonl", 9000), ("csv", 9000)])
    func aSignalWhileThePipeIsFullLosesNothing(format: String, width: Int) async throws {
        try await withServer("awkward_pages.py") { base in
            let folder = try ScratchFolder()
            let arguments = ["get", base + "/a?n=\(width > 100 ? 150 : 1500)&width=\(width)", "--format", format]
            // The reader takes one byte, so that writing has begun, and the rest only once the command has ended.
            let script = """
                mkfifo "$0"; "$@" >"$0" & exec 3<"$0"
                dd bs=1 count=1 status=none <&3; kill -TERM $!; wait $!; cat <&3
                """
            let first = try await run(["bash", "-c", script, folder["pipe"].path, Project.binary] + arguments)
            let second = try await libretto(arguments + ["--resume", marker(in: first.errors)])
            #expect(first.data.last == UInt8(ascii: "\n") || width > 4096)
            #expect(try await first.data + second.data == libretto(arguments).data)
        }
    }

    @Test func aSavedMarkerOfVersion2FinishesItsTable() async throws {
        let saved = try String(
            contentsOf: Project.root.appending(path: "Tests/Fixtures/marker-v2/csv.txt"), encoding: .utf8)
        try await withServer("awkward_pages.py") { base in
            let result = try await libretto(
                "get", base + "/a?n=300", "--format", "csv", "--resume", String(saved.dropLast()))
            // The first two bytes of row 300 were out, and `text` had come too late for the header.
            #expect(result.output == "0,\"a \"\"b\"\"\n\"\n" && result.errors.contains("\"text\""))
        }
    }

    @Test func aDiskThatFillsAfterAFailedPageGivesTheWriteErrorAndNoMarker() async throws {
        try await withServer("awkward_pages.py") { base in
            let folder = try ScratchFolder()
            let arguments = ["get", base + "/a?n=1000&fail=500&width=50", "--format", "csv", "--retries", "0"]
            let script = #"trap '' XFSZ; ulimit -f 8; "$@" >"$0""#
            let result = try await run(["bash", "-c", script, folder["out"].path, Project.binary] + arguments)
            #expect(result.status == 1 && result.errors.contains("too large") && result.errors.contains("503"))
            #expect(!result.errors.contains("--resume") && !result.errors.contains("500 items"))
        }
    }
}
