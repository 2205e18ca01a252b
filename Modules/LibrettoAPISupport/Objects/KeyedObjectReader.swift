/// An object under any `Decoder`, with a note of the members that were read.
final class KeyedObjectReader {
    private let decoder: any Decoder
    private let container: KeyedDecodingContainer<WrittenKey>
    private var found: [String] = []

    init(_ decoder: any Decoder) throws {
        self.decoder = decoder
        container = try decoder.container(keyedBy: WrittenKey.self)
    }

    var codingPath: [any CodingKey] { decoder.codingPath }

    /// `nil` if the member is missing.
    func decode<Value: Decodable>(_ key: String) throws -> Value? {
        guard container.contains(WrittenKey(key)) else { return nil }
        found.append(key)
        return try container.decode(Value.self, forKey: WrittenKey(key))
    }

    /// The members that were not read.
    func rest<Value: Decodable>() throws -> [String: Value] {
        let keys = container.allKeys
        guard keys.count > found.count else { return [:] }
        let known = Set(found)
        // A key strategy leaves a dictionary's keys alone.
        let written = try decoder.singleValueContainer().decode([String: Skipped].self)
        var rest: [String: Value] = [:]
        for key in keys where !known.contains(key.stringValue) {
            guard written[key.stringValue] != nil else {
                let reason = "A generated model has its description's keys. Decode it without a key strategy."
                throw DecodingError.dataCorruptedError(forKey: key, in: container, debugDescription: reason)
            }
            rest[key.stringValue] = try container.decode(Value.self, forKey: key)
        }
        return rest
    }
}

private struct Skipped: Decodable {
    init(from decoder: any Decoder) {}
}
