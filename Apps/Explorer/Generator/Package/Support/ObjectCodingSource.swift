extension SupportSource {
    static let objectCoding: String = #"""
        /// Keeps a value on the heap, so that a struct can contain itself and stays small.
        nonisolated enum Boxed<Value: Equatable & Sendable>: Equatable, Sendable {
            indirect case boxed(Value)

            init(_ value: Value) { self = .boxed(value) }

            var value: Value {
                get { switch self { case .boxed(let value): value } }
                set { self = .boxed(newValue) }
            }
        }

        /// Compares two values by their properties. That compiles faster than the `==` that Swift would write.
        nonisolated struct PropertyComparison {
            private(set) var isEqual = true

            mutating func add<Value: Equatable>(_ left: Value, _ right: Value) { isEqual = isEqual && left == right }
        }

        nonisolated struct MemberKey: CodingKey {
            let stringValue: String
            var intValue: Int? { nil }

            init(_ name: String) { stringValue = name }
            init(stringValue: String) { self.stringValue = stringValue }
            init?(intValue: Int) { nil }
        }

        /// How a decoded object wrote what its properties cannot show, so that it is encoded the same way.
        nonisolated struct WireSpelling: Sendable {
            /// The keys that were `null` rather than missing.
            var nulls: [String] = []
            /// The keys of the numbers that were strings.
            var quoted: [String] = []
        }

        /// Reads an object's members. Those that cannot throw leave their first failure for `rest`.
        nonisolated final class ObjectDecoder {
            private(set) var spelling = WireSpelling()
            private let container: KeyedDecodingContainer<MemberKey>
            private var found: [String] = []
            private var failure: (any Error)?

            init(_ decoder: any Decoder) throws { container = try decoder.container(keyedBy: MemberKey.self) }

            func required<Value: Decodable>(_ key: String, mayBeQuoted: Bool = false) throws -> Value {
                found.append(key)
                guard mayBeQuoted, let text = try? container.decode(String.self, forKey: MemberKey(key)),
                    let number = try? FastJSONParser().decode(Value.self, from: Data(text.utf8))
                else { return try container.decode(Value.self, forKey: MemberKey(key)) }
                spelling.quoted.append(key)
                return number
            }

            func optional<Value: Decodable>(_ key: String, mayBeQuoted: Bool = false) -> Value? {
                let field: PatchField<Value> = patch(key, mayBeQuoted: mayBeQuoted)
                if case .value(let value) = field { return value }
                if case .null = field { spelling.nulls.append(key) }
                return nil
            }

            func patch<Value: Decodable>(_ key: String, mayBeQuoted: Bool = false) -> PatchField<Value> {
                guard failure == nil, container.contains(MemberKey(key)) else { return .absent }
                do {
                    guard try container.decodeNil(forKey: MemberKey(key)) else {
                        return .value(try required(key, mayBeQuoted: mayBeQuoted))
                    }
                    found.append(key)
                    return .null
                } catch {
                    failure = error
                    return .absent
                }
            }

            /// The members that were not asked for.
            func rest<Value: Decodable>() throws -> [String: Value] {
                if let failure { throw failure }
                let keys = container.allKeys
                guard keys.count > found.count else { return [:] }
                let known = Set(found)
                var rest: [String: Value] = [:]
                for key in keys where !known.contains(key.stringValue) {
                    rest[key.stringValue] = try container.decode(Value.self, forKey: key)
                }
                return rest
            }
        }

        /// Writes an object's members, and leaves its first failure for `finish`.
        nonisolated final class ObjectEncoder {
            private let encoder: any Encoder
            private lazy var container = encoder.container(keyedBy: MemberKey.self)
            private let spelling: WireSpelling
            private var written: [String] = []
            private var failure: (any Error)?

            init(_ encoder: any Encoder, _ spelling: WireSpelling) {
                self.encoder = encoder
                self.spelling = spelling
            }

            func write(_ key: String, _ value: some Encodable) {
                attempt(key) {
                    guard spelling.quoted.contains(key) else { return try container.encode(value, forKey: $0) }
                    try container.encode(String(decoding: JSONEncoder().encode(value), as: UTF8.self), forKey: $0)
                }
            }

            func write<Value: Encodable>(_ key: String, optional value: Value?, isRequired: Bool = false) {
                if let value { return write(key, value) }
                if isRequired || spelling.nulls.contains(key) { attempt(key) { try container.encodeNil(forKey: $0) } }
            }

            func patch<Value: Encodable>(_ key: String, _ field: PatchField<Value>) {
                switch field {
                case .value(let value): write(key, value)
                case .null: attempt(key) { try container.encodeNil(forKey: $0) }
                case .absent: break
                }
            }

            /// A property that was written wins over a further member with its key.
            func finish<Value: Encodable>(_ rest: [String: Value]) throws {
                if !rest.isEmpty {
                    let known = Set(written)
                    for (key, value) in rest.sorted(by: { $0.key < $1.key }) where !known.contains(key) {
                        write(key, value)
                    }
                }
                if let failure { throw failure }
                // Inside an enum, a form would take an empty container for the name of a case, and send its key as a value.
                if written.isEmpty { try encoder.write([String: JSON]()) }
            }

            private func attempt(_ key: String, _ write: (MemberKey) throws -> Void) {
                guard failure == nil else { return }
                written.append(key)
                do { try write(MemberKey(key)) } catch { failure = error }
            }
        }

        // Most properties are optional scalars, and a call that is not generic compiles faster.

        nonisolated extension PropertyComparison {
            mutating func add(string left: String?, _ right: String?) { add(left, right) }
            mutating func add(int left: Int?, _ right: Int?) { add(left, right) }
            mutating func add(bool left: Bool?, _ right: Bool?) { add(left, right) }
        }

        nonisolated extension ObjectDecoder {
            func string(_ key: String) -> String? { optional(key) }
            func int(_ key: String) -> Int? { optional(key) }
            func bool(_ key: String) -> Bool? { optional(key) }
        }

        nonisolated extension ObjectEncoder {
            func write(_ key: String, string value: String?) { write(key, optional: value) }
            func write(_ key: String, int value: Int?) { write(key, optional: value) }
            func write(_ key: String, bool value: Bool?) { write(key, optional: value) }
        }

        nonisolated extension JSON {
            init(encoding value: some Encodable) throws {
                let encoder = JSONEncoder()
                encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
                try self.init(parsing: encoder.encode(value))
            }
        }
        """#
}
