import LibrettoAPISupport

// These have the form that the generator writes. scripts/check-packages tries what it really writes.

struct Card: GeneratedObject {
    var lastFour: String
    var limit: Int?
    var note: String?
    var additionalProperties: [String: JSON] = [:]
    var wireSpelling = WireSpelling()

    init(lastFour: String) { self.lastFour = lastFour }

    init(from decoder: any Decoder) throws {
        var object = try ObjectReader(decoder)
        lastFour = try object.required(string: "last_four")
        limit = object.optional(quoted: "dailyLimit")
        note = object.string("note")
        additionalProperties = try object.rest()
        wireSpelling = object.spelling
    }

    func visitMembers(with other: Self, by visitor: inout some MemberVisitor) {
        visitor.rest(additionalProperties, other.additionalProperties, spelling: wireSpelling)
        visitor.string("last_four", lastFour, other.lastFour)
        visitor.int("dailyLimit", limit, other.limit)
        visitor.string("note", note, other.note)
    }

    static let outline = ObjectOutline(required: ["last_four"], optional: ["dailyLimit", "note"], values: [:])
}

/// Only the tag tells its two kinds of card apart.
enum Source: GeneratedUnion {
    case credit(Card)
    case debit(Card)
    case whole(Int)
    case fraction(Double)
    case unknown(JSON)

    static let unionCases = UnionCases<Self>()

    static func describeCases(to cases: inout UnionCases<Self>.Builder) {
        cases.add({ .credit($0) }, outline: Card.outline, tags: [UnionTag("kind", ["credit"])])
        cases.add({ .debit($0) }, outline: Card.outline, tags: [UnionTag("kind", ["debit"])])
        cases.add({ .whole($0) }, kind: .number, isNarrow: true)
        cases.add({ .fraction($0) }, kind: .number)
    }

    func visitCase(by visitor: inout CaseVisitor) {
        switch self {
        case .credit(let value): visitor.visit(0, object: value)
        case .debit(let value): visitor.visit(1, object: value)
        case .whole(let value): visitor.visit(2, value)
        case .fraction(let value): visitor.visit(3, value)
        case .unknown(let value): visitor.visit(-1, value)
        }
    }
}

/// What both parsers make of `text`, which has to be the same.
func decode<Value: Decodable & Equatable>(_ text: String, as type: Value.Type = Value.self) throws -> Value {
    let fast = Result { try FastJSONParser().decode(type, from: Data(text.utf8)) }
    let foundation = try? JSONDecoder().decode(type, from: Data(text.utf8))
    guard (try? fast.get()) == foundation else { throw InvalidRequest("The parsers differ on \(text).") }
    return try fast.get()
}

/// What both encoders make of `value`, which has to be the same.
func encode(_ value: some Encodable) throws -> JSON {
    let fast = Result { try JSON(encoding: value) }
    let foundation = try? JSON(parsing: JSONEncoder().encode(value))
    guard (try? fast.get()) == foundation else { throw InvalidRequest("The encoders differ on \(value).") }
    return try fast.get()
}
