import Foundation
import LibrettoCore
import TestSupport
import Testing

/// A value that uses every way that an `Encoder` offers.
private indirect enum Shape: Encodable {
    case null
    case bool(Bool)
    case text(String)
    case int(Int)
    case small(Int8)
    case large(UInt64)
    case huge(Int128)
    case double(Double)
    case float(Float)
    case decimal(Decimal)
    case date(Date)
    case data(Data)
    case url(URL)
    case list([Shape])
    case dictionary([String: Shape])
    case numbered([Int: Shape])
    case keyed([(String, Shape)])
    case unkeyed([Shape])
    case nested(String, [(String, Shape)])
    case inherited(Shape, Shape)

    struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }
        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    init(depth: Int, using random: inout SeededGenerator) {
        func name(_ random: inout SeededGenerator) -> String {
            let names = ["id", "ID", "userID", "createdAt", "a10", "a9", "_x", "URLValue", "Zed", "zed", "é", "", "ß"]
            return Bool.random(using: &random) ? names.randomElement(using: &random)! : random.awkwardText(length: 20)
        }
        func members(_ random: inout SeededGenerator) -> [(String, Shape)] {
            let count = [0, 1, 3, 6, depth == 1 ? 40 : 2].randomElement(using: &random)!
            return (0..<count).map { _ in (name(&random), Shape(depth: depth - 1, using: &random)) }
        }
        let bits = random.next() >> UInt64.random(in: 0..<64, using: &random)
        switch Int.random(in: depth == 0 ? 0..<14 : 9..<24, using: &random) {
        case 0: self = .null
        case 1: self = .bool(bits % 2 == 0)
        case 2: self = .int(Int(truncatingIfNeeded: random.next()) >> (bits % 64))
        case 3: self = .small(Int8(truncatingIfNeeded: bits))
        case 4: self = .large(bits)
        case 5: self = .huge(Int128(bits) * -Int128(random.next() >> 2))
        case 6: self = .double(Double(bitPattern: random.next() & ~(1 << 52)))
        case 7: self = .double(Double(bits) / (bits % 3 == 0 ? 1 : -1000))
        case 8: self = .float(Float(bitPattern: UInt32(truncatingIfNeeded: random.next()) & ~(1 << 23)))
        case 9: self = .decimal(Decimal(bits) / 100)
        case 10: self = .date(Date(timeIntervalSince1970: Double(bits % 4_000_000_000)))
        case 11: self = .data(Data(random.awkwardText().utf8))
        case 12: self = .url(URL(string: "http://127.0.0.1/a/\(bits)?b=c")!)
        case 13: self = .text(random.awkwardText(length: 40) + String(Unicode.Scalar(UInt8(bits % 160))))
        case 14, 15: self = .list(members(&random).map(\.1))
        case 16: self = .dictionary(Dictionary(members(&random)) { first, _ in first })
        case 17: self = .numbered(Dictionary(members(&random).map { ($0.0.count, $0.1) }) { first, _ in first })
        case 18: self = .unkeyed(members(&random).map(\.1))
        case 19: self = .nested(name(&random), members(&random))
        case 20: self = .inherited(Shape(depth: depth - 1, using: &random), Shape(depth: 0, using: &random))
        default: self = .keyed(members(&random))
        }
    }

    func encode(to encoder: any Encoder) throws {
        func single(_ value: some Encodable) throws {
            var container = encoder.singleValueContainer()
            try container.encode(value)
        }
        switch self {
        case .null: try single(Int?.none)
        case .bool(let value): try value.encode(to: encoder)
        case .text(let value): try value.encode(to: encoder)
        case .int(let value): try value.encode(to: encoder)
        case .small(let value): try value.encode(to: encoder)
        case .large(let value): try value.encode(to: encoder)
        case .huge(let value): try value.encode(to: encoder)
        case .double(let value): try value.encode(to: encoder)
        case .float(let value): try value.encode(to: encoder)
        case .decimal(let value): try single(value)
        case .date(let value): try single(value)
        case .data(let value): try single(value)
        case .url(let value): try single(value)
        case .list(let value): try single(value)
        case .dictionary(let value): try single(value)
        case .numbered(let value): try single(value)
        case .keyed(let members):
            var container = encoder.container(keyedBy: Key.self)
            try Self.fill(&container, with: members)
        case .unkeyed(let elements):
            var container = encoder.unkeyedContainer()
            for element in elements {
                var inner = container.nestedUnkeyedContainer()
                try container.encode(container.count)
                try inner.encode(element)
            }
        case .nested(let name, let members):
            // The nested container is asked for twice, and filled after its parent has moved on.
            var outer = encoder.container(keyedBy: Key.self)
            var first = outer.nestedContainer(keyedBy: Key.self, forKey: Key(stringValue: name))
            var again = encoder.container(keyedBy: Key.self)
            try again.encode(true, forKey: Key(stringValue: "between"))
            var second = outer.nestedContainer(keyedBy: Key.self, forKey: Key(stringValue: name))
            try Self.fill(&second, with: Array(members.prefix(2)))
            try Self.fill(&first, with: Array(members.dropFirst(2)))
        case .inherited(let base, let own):
            var container = encoder.container(keyedBy: Key.self)
            try base.encode(to: container.superEncoder())
            try container.encode(own, forKey: Key(stringValue: "ownValue"))
        }
    }

    private static func fill(_ container: inout KeyedEncodingContainer<Key>, with members: [(String, Shape)]) throws {
        for (name, value) in members {
            let key = Key(stringValue: name)
            switch value {
            case .null: try container.encodeNil(forKey: key)
            case .bool(let value): try container.encode(value, forKey: key)
            case .text(let value): try container.encode(value, forKey: key)
            case .int(let value): try container.encodeIfPresent(value % 2 == 0 ? nil : value, forKey: key)
            case .double(let value): try container.encode(value, forKey: key)
            case .float(let value): try container.encode(value, forKey: key)
            default: try container.encode(value, forKey: key)
            }
        }
    }
}

@Suite struct FastEncoderTests {
    private func foundation(like fast: FastJSONEncoder) -> JSONEncoder {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.keyEncodingStrategy = fast.keyEncodingStrategy
        encoder.dateEncodingStrategy = fast.dateEncodingStrategy
        encoder.dataEncodingStrategy = fast.dataEncodingStrategy
        encoder.nonConformingFloatEncodingStrategy = fast.nonConformingFloatEncodingStrategy
        return encoder
    }

    private func text(_ value: some Encodable, by encoder: some BodyEncoder = FastJSONEncoder()) throws -> String {
        String(decoding: try encoder.encode(value), as: UTF8.self)
    }

    @Test func aValueThatContainsItselfIsRefused() {
        final class Loop: Encodable {
            var next: Loop?

            func encode(to encoder: any Encoder) {
                var container = encoder.unkeyedContainer()
                for _ in 1...2 { try? container.encode(next) }
            }
        }
        let loop = Loop()
        loop.next = loop
        defer { loop.next = nil }
        let error = #expect(throws: EncodingError.self) { try FastJSONEncoder().encode(loop) }
        #expect("\(String(describing: error))".contains("nested 512 levels deep"))
    }

    @Test(arguments: 0..<4) func writesTheBytesThatJSONEncoderWrites(strategies: Int) throws {
        let fast = [
            FastJSONEncoder(),
            FastJSONEncoder(keyEncodingStrategy: .convertToSnakeCase, dateEncodingStrategy: .millisecondsSince1970),
            FastJSONEncoder(dateEncodingStrategy: .deferredToDate, dataEncodingStrategy: .deferredToData),
            FastJSONEncoder(
                keyEncodingStrategy: .custom { Shape.Key(stringValue: $0.last!.stringValue.uppercased()) },
                dateEncodingStrategy: .custom { try [$0.timeIntervalSince1970].encode(to: $1) },
                dataEncodingStrategy: .custom { try $0.count.encode(to: $1) }),
        ][strategies]
        var random = SeededGenerator(seed: UInt64(22 + strategies))
        for round in 0..<400 {
            let shape = Shape(depth: round % 4, using: &random)
            let (ours, theirs) = try (text(shape, by: fast), text(shape, by: foundation(like: fast)))
            try #require(ours.utf8.elementsEqual(theirs.utf8), "round \(round):\n\(ours)\n\(theirs)")
        }
    }

    @Test func datesAreGregorianInEveryYear() throws {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<2000 {
            let date = Date(
                timeIntervalSince1970: Double(Int.random(in: -12_000_000_000..<253_000_000_000, using: &random)))
            #expect(try text(date) == "\"\(date.ISO8601Format())\"")
        }
        let known: [Double: String] = [
            -62_135_596_800: "0001-01-01T00:00:00Z", 253_402_300_799: "9999-12-31T23:59:59Z",
            951_782_400: "2000-02-29T00:00:00Z", 4_107_542_400: "2100-03-01T00:00:00Z",
            -0.5: "1969-12-31T23:59:59.500Z", 0.000_042: "1970-01-01T00:00:00.000042Z",
        ]
        for (seconds, expected) in known {
            #expect(try text(Date(timeIntervalSince1970: seconds)) == "\"\(expected)\"")
        }
    }

    @Test func aNumberThatJSONLacksNamesItsPlace() throws {
        let value = ["scores": [1, Double.infinity]]
        let error = #expect(throws: EncodingError.self) { try text(value) }
        guard case .invalidValue(_, let context)? = error else { throw SetupFailure("No context.") }
        #expect(context.codingPath.map(\.stringValue) == ["scores", "Index 1"])
        let strategy = JSONEncoder.NonConformingFloatEncodingStrategy.convertToString(
            positiveInfinity: "big", negativeInfinity: "small", nan: "none")
        let lenient = FastJSONEncoder(nonConformingFloatEncodingStrategy: strategy)
        #expect(try text([Double.infinity, -.infinity, .nan], by: lenient) == #"["big","small","none"]"#)
        #expect(throws: EncodingError.self) { try text(Decimal.nan) }
    }

    @Test func aModelThatMisusesItsEncoderGetsAnError() {
        struct Both: Encodable {
            func encode(to encoder: any Encoder) throws {
                _ = encoder.container(keyedBy: Shape.Key.self)
                var list = encoder.unkeyedContainer()
                try list.encode(1)
            }
        }
        struct Silent: Encodable {
            func encode(to encoder: any Encoder) {}
        }
        #expect(throws: EncodingError.self) { try text(Both()) }
        #expect(throws: EncodingError.self) { try text(Silent()) }
        #expect((try? text([Silent()])) == "[{}]")
    }

    @Test func aMemberThatThrowsAndIsCaughtIsLeftOut() throws {
        struct Forgiving: Encodable {
            func encode(to encoder: any Encoder) throws {
                var list = encoder.unkeyedContainer()
                try? list.encode([1, Double.nan])
                try? list.encode(Double.nan)
                try list.encode(list.count)
            }
        }
        #expect(try text(Forgiving()) == "[0]")
    }

    @Test func theDepthIsBoundedAsFoundationsIs() {
        struct Deep: Encodable {
            let levels: Int
            func encode(to encoder: any Encoder) {
                var list = encoder.unkeyedContainer()
                for _ in 1..<levels { list = list.nestedUnkeyedContainer() }
            }
        }
        for levels in 509...514 {
            let deep = Deep(levels: levels)
            #expect((try? text(deep)) == (try? text(deep, by: foundation(like: FastJSONEncoder()))))
        }
        #expect(throws: EncodingError.self) { try text(Deep(levels: 600)) }
    }

    @Test func anEncodingTakesAnyEncoder() throws {
        struct Shouting: BodyEncoder {
            func encode(_ value: some Encodable) throws -> Data {
                Data(String(decoding: try FastJSONEncoder().encode(value), as: UTF8.self).uppercased().utf8)
            }
        }
        var request = NetworkRequest(url: URL(string: "http://127.0.0.1/")!)
        try JSONEncoding(encoder: Shouting()).encode(RouteParameters(["a": "b"]), into: &request)
        #expect(request.body?.data == Data(#"{"A":"B"}"#.utf8))
    }
}
