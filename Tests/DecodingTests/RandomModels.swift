import Foundation
import TestSupport

/// A recursive model with a property of every kind that a decoder treats differently.
struct Sample: Codable, Equatable {
    enum Shade: String, Codable, CaseIterable { case light, dark }

    enum Shape: Codable, Equatable {
        case point
        case circle(outerRadius: Double)
        case labelled(String, Int8?)
    }

    var smallNumber: Int8, mediumNumber: UInt16, plainNumber: Int, largeNumber: UInt64, hugeNumber: Int128
    var ratio: Double, roughRatio: Float, price: Decimal
    var isOn: Bool, title: String, note: String?, optionalNumber: Int32?
    var createdAt: Date, bytes: Data, address: URL, identifier: UUID
    var shade: Shade, shape: Shape
    var tags: Set<String>, sparseList: [Int?], grid: [[Double]]
    var byName: [String: Bool], byNumber: [Int: String]
    var children: [Sample]

    init(using random: inout SeededGenerator, depth: Int = 2) {
        smallNumber = random.integer()
        mediumNumber = random.integer()
        plainNumber = random.integer()
        largeNumber = random.integer()
        hugeNumber = random.integer()
        ratio = random.double()
        roughRatio = Float.random(in: -1e6...1e6, using: &random)
        price = Decimal(sign: .plus, exponent: random.number(-12...3), significand: Decimal(random.integer() as Int))
        isOn = .random(using: &random)
        title = random.awkwardText(length: 40)
        note = random.list(upTo: 1) { $0.awkwardText() }.first
        optionalNumber = random.list(upTo: 1) { $0.integer() as Int32 }.first
        createdAt = Date(timeIntervalSince1970: Double(random.number(-2_000_000_000...8_000_000_000)))
        bytes = Data(random.list(upTo: 9) { $0.integer() as UInt8 })
        address = URL(string: "https://example.com/\(random.number(0...99))?q=a%20b")!
        identifier = UUID(uuidString: "00000000-0000-4000-8000-\(random.number(100_000_000_000...999_999_999_999))")!
        shade = Shade.allCases[random.number(0...1)]
        shape = [.point, .circle(outerRadius: random.double()), .labelled(title, nil)][random.number(0...2)]
        tags = Set(random.list(upTo: 1) { $0.awkwardText() })
        sparseList = random.list(upTo: 4) { $0.number(0...2) == 0 ? nil : $0.integer() as Int }
        grid = random.list(upTo: 3) { $0.list(upTo: 3) { $0.double() } }
        byName = Dictionary(random.list(upTo: 4) { ($0.awkwardText(), $0.number(0...1) == 0) }) { first, _ in first }
        byNumber = Dictionary(random.list(upTo: 3) { ($0.number(-9...9), $0.awkwardText()) }) { first, _ in first }
        children = random.list(upTo: depth) { Sample(using: &$0, depth: depth - 1) }
    }

    func encoded(snakeCase: Bool = false, indented: Bool = false) throws -> Data {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .iso8601
        encoder.keyEncodingStrategy = snakeCase ? .convertToSnakeCase : .useDefaultKeys
        encoder.outputFormatting = indented ? [.sortedKeys, .prettyPrinted] : [.sortedKeys]
        return try encoder.encode(self)
    }
}

extension SeededGenerator {
    mutating func number(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }

    /// Every length of number is about as likely as any other.
    mutating func integer<Integer: FixedWidthInteger>() -> Integer {
        Integer.random(in: .min ... .max, using: &self) >> number(0...Integer.bitWidth - 1)
    }

    mutating func double() -> Double {
        let wild = Double(bitPattern: next())
        return number(0...3) == 0 && wild.isFinite ? wild : .random(in: -1000...1000, using: &self)
    }

    mutating func list<Element>(upTo count: Int, _ make: (inout Self) -> Element) -> [Element] {
        (0..<number(0...count)).map { _ in make(&self) }
    }

    mutating func text(from alphabet: String, length: ClosedRange<Int>) -> String {
        let pool = Array(alphabet)
        return String((0..<number(length)).map { _ in pool[number(0...pool.count - 1)] })
    }
}
