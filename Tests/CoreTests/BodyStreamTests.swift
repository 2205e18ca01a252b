import Foundation
import LibrettoCore
import LibrettoPlumbing
import Synchronization
import TestSupport
import Testing

struct BodyStreamTests {
    private func stream(_ chunks: [Data]) -> BodyStream {
        let pending = Mutex(chunks[...])
        return BodyStream { pending.withLock { $0.popFirst() } }
    }

    @Test func linesAndBytesAreTheSameWhereverTheChunksEnd() async throws {
        var random = SeededGenerator(seed: 8)
        for _ in 0..<200 {
            let lines = (0..<5).map { _ in random.awkwardText().filter { !$0.isNewline } } + ["end"]
            let ending = try #require(["\n", "\r\n", "\r"].randomElement(using: &random))
            let whole = Data(
                ("\u{FEFF}" + lines.joined(separator: ending) + (random.next() & 1 == 0 ? ending : "")).utf8)
            var (rest, chunks) = (whole, [Data]())
            while !rest.isEmpty {
                chunks.append(rest.prefix(Int.random(in: 0...4, using: &random)))
                rest = rest.dropFirst(chunks[chunks.count - 1].count)
            }
            #expect(try await stream(chunks).lines.reduce(into: []) { $0.append($1) } == lines)
            #expect(try await stream(chunks).bytes.reduce(into: Data()) { $0.append($1) } == whole)
        }
    }

    @Test func collectingStopsAtItsLimit() async throws {
        #expect(try await stream([Data(count: 2), Data(count: 2)]).collect(upTo: 4).count == 4)
        await #expect(throws: SizeLimitExceeded.self) { try await BodyStream { Data(count: 2) }.collect(upTo: 5) }
    }

    @Test func aCancelledStreamNeverPassesForAWholeOne() async throws {
        let stopped = stream([Data([1])])
        stopped.cancel()
        await #expect(throws: CancellationError.self) { try await stopped.collect() }

        let endsQuietly = BodyStream {
            withUnsafeCurrentTask { $0?.cancel() }
            return nil
        }
        await #expect(throws: CancellationError.self) { try await Task { try await endsQuietly.collect() }.value }
    }

    @Test func releasingAStreamEndsItsTransfer() {
        let ended = Mutex(false)
        _ = BodyStream(next: { nil }, cancel: { ended.withLock { $0 = true } })
        #expect(ended.withLock { $0 })
    }

    @Test func aStreamedBodyIsNotSentEmptyASecondTime() async throws {
        let body = RequestBody.stream(stream([Data([1]), Data([2])]))
        #expect(!body.isReplayable && body.length == nil && body.data == nil)
        #expect(try await body.chunks.collect() == Data([1, 2]))
        await #expect(throws: InvalidRequest.self) { try await body.chunks.collect() }
    }

    @Test(arguments: ["", "longer than before"])
    func aFileThatChangesSizeIsAnError(replacement: String) async throws {
        let folder = try ScratchFolder()
        let body = try RequestBody.file(folder.write("before", to: "a"))
        try folder.write(replacement, to: "a")
        let error = await #expect(throws: FileError.self) { try await body.chunks.collect() }
        #expect(error?.description.contains("size changed") == true)
        #expect(throws: FileError.self) { try RequestBody.file(folder.url) }
    }
}
