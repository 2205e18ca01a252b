import LibrettoCore

/// Words an underlying error for a developer. The caller redacts the result.
enum CauseText {
    static func describe(_ error: any Error) -> String {
        switch error {
        case let error as NetworkError: error.debugDescription
        case let error as DecodingError: describe(decoding: error)
        case EncodingError.invalidValue(_, let context): sentence(context.debugDescription, at: context.codingPath)
        default: String(describing: error)
        }
    }

    private static func describe(decoding error: DecodingError) -> String {
        switch error {
        case .keyNotFound(let key, let context) where key.intValue != nil:
            return sentence(context.debugDescription, at: context.codingPath)
        case .keyNotFound(let key, let context):
            return sentence("Expected a value but found no such key.", at: context.codingPath + [key])
        case .typeMismatch(let type, let context), .valueNotFound(let type, let context):
            let text = context.debugDescription
            return sentence(text.contains("xpected") ? text : "Expected \(type). \(text)", at: context.codingPath)
        case .dataCorrupted(let context):
            let underlying = context.underlyingError.map { " " + describe($0) } ?? ""
            return sentence(context.debugDescription + underlying, at: context.codingPath)
        @unknown default: return String(describing: error)
        }
    }

    private static func sentence(_ text: String, at path: [any CodingKey]) -> String {
        let place = path.map { key in key.intValue.map { "[\($0)]" } ?? "." + key.stringValue }.joined()
        return path.isEmpty ? text : "At \(place.dropFirst(place.hasPrefix(".") ? 1 : 0)): \(text)"
    }
}
