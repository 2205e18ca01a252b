import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

struct FramingTests {
    typealias Event = WebSocketReader.Event

    func read(_ pieces: [[UInt8]], limit: Int = 1 << 20, fromClient: Bool = false) -> (events: [Event], code: Int?) {
        var reader = WebSocketReader(limit: limit, readsClient: fromClient)
        var events: [Event] = []
        do {
            for piece in pieces {
                reader.append(piece)
                while let event = try reader.next() { events.append(event) }
            }
        } catch {
            return (events, error.code)
        }
        return (events, nil)
    }

    func cut(_ bytes: [UInt8], using random: inout SeededGenerator) -> [[UInt8]] {
        let cuts = (0..<12).map { _ in Int.random(in: 0...bytes.count, using: &random) }.sorted()
        return zip([0] + cuts, cuts + [bytes.count]).map { Array(bytes[$0..<$1]) }
    }

    /// Messages in fragments, with pings between those.
    func conversation(isMasked: Bool, using random: inout SeededGenerator) -> (bytes: [UInt8], events: [Event]) {
        var bytes: [UInt8] = []
        var events: [Event] = []
        for _ in 0..<6 {
            let size = [0, 1, 17, 125, 126, 127, 300, 65_535, 65_536].randomElement(using: &random) ?? 0
            let isText = Bool.random(using: &random)
            let data = Data((String(repeating: "é", count: size / 2) + (size % 2 == 0 ? "" : "a")).utf8)
            let fragments = Bool.random(using: &random) ? [Array(data)] : cut(Array(data), using: &random)
            for (index, fragment) in fragments.enumerated() {
                let mask = isMasked ? UInt32.random(in: 0...UInt32.max, using: &random) : nil
                if index == 3 {
                    WebSocketFrame.ping.write(Data([7]), mask: mask, to: &bytes)
                    events.append(.ping(Data([7])))
                }
                let start = bytes.count
                (index > 0 ? WebSocketFrame.continuation : isText ? .text : .binary).write(
                    Data(fragment), mask: mask, to: &bytes)
                if index < fragments.count - 1 { bytes[start] &= 0x7F }
            }
            events.append(isText ? .text(data) : .binary(data))
        }
        return (bytes, events)
    }

    @Test func theExamplesOfTheRFCHold() {
        #expect(WebSocketKey("dGhlIHNhbXBsZSBub25jZQ==").answer == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")
        var masked: [UInt8] = []
        WebSocketFrame.text.write(Data("Hello".utf8), mask: 0x37FA_213D, to: &masked)
        #expect(masked == [0x81, 0x85, 0x37, 0xFA, 0x21, 0x3D, 0x7F, 0x9F, 0x4D, 0x51, 0x58])
        #expect(
            read([[0x01, 0x03, 0x48, 0x65, 0x6C], [0x80, 0x02, 0x6C, 0x6F]]).events == [.text(Data("Hello".utf8))])
    }

    @Test(arguments: 0..<20 as Range<UInt64>)
    func framesReadTheSameWhereverTheyAreCut(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let (bytes, events) = conversation(isMasked: seed % 2 == 0, using: &random)
        let result = read(cut(bytes, using: &random), fromClient: seed % 2 == 0)
        let isSame = result.events == events
        #expect(isSame && result.code == nil)
    }

    @Test(arguments: 0..<20 as Range<UInt64>)
    func spoiledFramesEndTheSameWhereverTheyAreCut(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let sound = Array(conversation(isMasked: false, using: &random).bytes.prefix(900))
        for _ in 0..<100 {
            var bytes = sound
            for _ in 0..<2 {
                bytes[Int.random(in: 0..<min(bytes.count, 200), using: &random)] = .random(in: 0...255, using: &random)
            }
            let (whole, pieces) = (read([bytes], limit: 400), read(cut(bytes, using: &random), limit: 400))
            #expect(whole.events == pieces.events && whole.code == pieces.code)
            for case .text(let data) in whole.events {
                #expect(data.count <= 400 && String(data: data, encoding: .utf8) != nil)
            }
        }
    }

    @Test(
        arguments: [
            ([0xC1, 0], 1002), ([0x83, 0], 1002), ([0x81, 0x80], 1002), ([0x09, 0], 1002), ([0x89, 126], 1002),
            ([0x80, 0], 1002),
            ([0x01, 0, 0x81, 0], 1002), ([0x88, 1, 3], 1002), ([0x88, 2, 0x03, 0xED], 1002),
            ([0x88, 3, 3, 0xE8, 0xFF], 1007),
            ([0x81, 2, 0xC0, 0x80], 1007), ([0x82, 11], 1009), ([0x02, 6, 0, 0, 0, 0, 0, 0, 0x80, 5], 1009),
            ([0x82, 127, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF], 1009),
        ] as [([UInt8], Int)])
    func aBreachIsNamedByItsCode(bytes: [UInt8], code: Int) { #expect(read([bytes], limit: 10).code == code) }
}
