import Foundation
import LibrettoCore
import LibrettoDecoding
import Testing

struct NestingTests {
    final class Chain: Decodable, OperaDecodable {
        let next: Chain?
        var length: Int { Array(sequence(first: self) { $0.next }).count }

        init(next: Chain?) { self.next = next }

        static func decode(_ json: JSON) throws -> Chain { Chain(next: try json.get("next")) }
    }

    static func chain(_ depth: Int) -> Data {
        Data((String(repeating: #"{"next":"#, count: depth) + "null" + String(repeating: "}", count: depth)).utf8)
    }

    static func lengths() throws -> [Int] {
        let json = try JSON(parsing: chain(512))
        let objects = sequence(first: json.foundationObject) { ($0 as? [String: Any])?["next"] }
        let isEqual = try JSON(parsing: json.text(indented: true)) == json
        return [
            try FastJSONParser().decode(Chain.self, from: chain(512)).length, try json.get(as: Chain.self).length,
            Array(objects).count - 1, isEqual ? 512 : 0,
        ]
    }

    @Test func nestingAtTheLimitIsSafeOnATasksStack() async throws {
        #expect(try await Task.detached { try Self.lengths() }.value == [512, 512, 512, 512])
    }

    /// A task on Apple platforms has a stack of 512 KB. Unoptimized frames are larger, for `JSONDecoder` too.
    @Test(.enabled(if: dlsym(nil, "__asan_init") == nil, "AddressSanitizer makes every frame larger."))
    func nestingAtTheLimitIsSafeOnASmallStack() async throws {
        let lengths = try await withCheckedThrowingContinuation { continuation in
            let thread = Thread { continuation.resume(with: Result { try Self.lengths() }) }
            #if DEBUG
            thread.stackSize = 1024 << 10
            #else
            thread.stackSize = 512 << 10
            #endif
            thread.start()
        }
        #expect(lengths == [512, 512, 512, 512])
    }

    @Test func anErrorAtTheLimitHasItsWholePath() {
        let body = Data(String(decoding: Self.chain(512), as: UTF8.self).replacing("null", with: "1").utf8)
        let expected = "typeMismatch " + String(repeating: "/next", count: 512)
        #expect(Refusal { try FastJSONParser().decode(Chain.self, from: body) }?.description == expected)
    }

    @Test func nestingPastTheLimitIsRefusedByName() {
        for body in [Self.chain(513), Data(repeating: UInt8(ascii: "["), count: 1_000_000)] {
            #expect(Refusal { try JSON(parsing: body) }?.reason.contains("limit of 512 (maxDepth)") == true)
            for parser in Parser.allCases {
                #expect(Refusal { try parser.value.decode(Chain.self, from: body) }?.description == "dataCorrupted /")
            }
        }
    }

    @Test func theLimitCanBeChanged() throws {
        let shallow = FastJSONParser(maxDepth: 2)
        #expect(try shallow.decode(Chain.self, from: Self.chain(2)).length == 2)
        #expect(Refusal { try shallow.decode(Chain.self, from: Self.chain(3), at: "next") } != nil)
        #expect(try JSON(parsing: Self.chain(100_000), maxDepth: .max).encoded() == Self.chain(100_000))
    }
}
