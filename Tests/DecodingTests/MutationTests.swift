import Foundation
import LibrettoCore
import LibrettoDecoding
import TestSupport
import Testing

/// `LIBRETTO_MUTATIONS` raises the number of rounds, for a run under a sanitizer.
struct MutationTests {
    static let rounds = ProcessInfo.processInfo.environment["LIBRETTO_MUTATIONS"].flatMap { Int($0) } ?? 2000

    static let fragments: [[UInt8]] =
        [
            "{", "}", "[", "]", "\"", "\\", ",", ":", "-", "0", ".", "e", "E+", "\\u", "\\ud83d", "\\udc00", "null",
            "tru", "        ", "\n", "\0", "é", "😀", "1e999", "99999999999999999999", "\"a\":1,", "[[", "_",
        ].map { Array($0.utf8) } + [[0xFF], [0xC3], [0xED, 0xA0], [0xF0, 0x9F], [0xEF, 0xBB, 0xBF], [0xFE, 0xFF]]

    @Test func noMutationCrashesAndWhatIsAcceptedSurvivesARoundTrip() throws {
        var random = SeededGenerator(seed: 5)
        var seeds = try (0..<6).map {
            try Sample(using: &random, depth: 0).encoded(snakeCase: $0 < 3, indented: $0 == 0)
        }
        seeds.append(JSON(members: (0..<70).map { ("k\($0)", JSON($0)) }).data)
        seeds += [#"["2020-01-02T03:04:05.678+01:00",-1.5e-3,"\ud83d\ude00\n"]"#, "0", "\"é\""].map { Data($0.utf8) }
        var accepted = 0
        for _ in 0..<Self.rounds {
            let bytes = mutate(Array(seeds[random.number(0...seeds.count - 1)]), using: &random)
            guard let json = try? JSON(parsing: exactly(bytes)) else { continue }
            accepted += 1
            #expect(try JSON(parsing: json.encoded(indented: true)) == json)
            #expect(isConsistent(json, in: json))
            for keys in [JSONDecoder.KeyDecodingStrategy.useDefaultKeys, .convertFromSnakeCase] {
                do {
                    _ = try FastJSONParser(keyDecodingStrategy: keys).decode(Sample.self, from: json)
                } catch {
                    #expect(error is DecodingError)
                }
            }
        }
        #expect((Self.rounds / 20...Self.rounds / 2).contains(accepted))
    }

    @Test func everyTruncationIsRefused() throws {
        var random = SeededGenerator(seed: 6)
        let bytes = Array(try Sample(using: &random, depth: 0).encoded(indented: true))
        #expect(bytes.indices.filter { (try? JSON(parsing: exactly(Array(bytes[..<$0])))) != nil } == [])
    }

    /// With no spare capacity, so that a sanitizer sees a read of one byte too many.
    func exactly(_ bytes: [UInt8]) -> Data {
        guard !bytes.isEmpty else { return Data() }
        let copy = UnsafeMutableRawPointer.allocate(byteCount: bytes.count, alignment: 1)
        copy.copyMemory(from: bytes, byteCount: bytes.count)
        return Data(bytesNoCopy: copy, count: bytes.count, deallocator: .custom { bytes, _ in bytes.deallocate() })
    }

    func mutate(_ original: [UInt8], using random: inout SeededGenerator) -> [UInt8] {
        var bytes = original
        for _ in 0...random.number(0...2) {
            let start = random.number(0...bytes.count)
            let range = start..<min(bytes.count, start + random.number(0...12))
            switch random.number(0...9) {
            case 0: bytes.removeSubrange(start...)
            case 1, 2: bytes.removeSubrange(range)
            case 3: bytes.insert(contentsOf: bytes[range], at: random.number(0...bytes.count))
            case 4, 5: bytes.replaceSubrange(range.prefix(1), with: [UInt8(random.number(0...255))])
            default: bytes.insert(contentsOf: Self.fragments[random.number(0...Self.fragments.count - 1)], at: start)
            }
        }
        return bytes
    }

    /// Reads every value in every way, and finds it again by its path.
    func isConsistent(_ json: JSON, in root: JSON) -> Bool {
        _ = (json.int, json.double, json.decimal, json.string, try? json.get(as: Date.self), json.hashValue)
        let children = Array(json.elements) + json.members.map(\.value)
        return root[path: json.path].data == json.data && children.allSatisfy { isConsistent($0, in: root) }
    }
}
