import Foundation
import LibrettoCore
import LibrettoDecoding

enum Parser: CaseIterable {
    case fast, foundation, minimal

    var value: any BodyParser {
        switch self {
        case .fast: FastJSONParser()
        case .foundation: FoundationJSONParser()
        case .minimal: MinimalParser()
        }
    }

    func decode<Value: Decodable>(_ type: Value.Type, _ text: String, at path: JSONPath = "") throws -> Value {
        try value.decode(type, from: Data(text.utf8), at: path)
    }
}

/// All that a third party has to write.
struct MinimalParser: BodyParser {
    func decode<Value: Decodable>(_ type: Value.Type, from body: Data) throws -> Value {
        try JSONDecoder().decode(type, from: body)
    }
}

struct User: Codable, Equatable {
    let id: Int
    let fullName: String
}

/// A `DecodingError` in a form that can be compared.
struct Refusal: Equatable, CustomStringConvertible {
    let description: String
    let reason: String

    /// `nil` if `body` succeeds.
    init?(_ body: () throws -> Any?) {
        do {
            _ = try body()
            return nil
        } catch {
            self.init(error)
        }
    }

    init(_ error: any Error) {
        let (name, context, key): (String, DecodingError.Context, (any CodingKey)?) =
            switch error as? DecodingError {
            case .typeMismatch(_, let context): ("typeMismatch", context, nil)
            case .valueNotFound(_, let context): ("valueNotFound", context, nil)
            case .keyNotFound(let key, let context): ("keyNotFound", context, key)
            case .dataCorrupted(let context): ("dataCorrupted", context, nil)
            default: ("\(type(of: error))", .init(codingPath: [], debugDescription: "\(error)"), nil)
            }
        description = "\(name) /\(spelled(context.codingPath + [key].compactMap { $0 }))"
        reason = context.debugDescription
    }
}

func spelled(_ path: [any CodingKey]) -> String {
    path.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: "/")
}

struct AnyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(_ name: String) { stringValue = name }
    init(stringValue: String) { self.init(stringValue) }
    init?(intValue: Int) { nil }
}
