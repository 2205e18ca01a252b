extension SupportSource {
    static let unionCoding: String = #"""
        import Synchronization

        /// What tells one kind of object from the others that may stand in its place.
        nonisolated struct ObjectOutline: Sendable {
            private let required: [String]
            private let optional: [String]
            private let values: [String: [JSON]]

            /// `values` has the JSON texts that a member is known to take.
            init(required: [String], optional: [String], values: [String: [String]]) {
                self.required = required
                self.optional = optional
                self.values = values.mapValues { $0.compactMap { try? JSON(parsing: $0) } }
            }

            /// Higher for a closer fit, and `nil` if `object` cannot be one of these.
            func fit(of object: JSON) -> Int? {
                guard object.kind == .object, required.allSatisfy({ object[$0].exists }) else { return nil }
                let known = required.count + optional.count { object[$0].exists }
                guard known > 0 || object.count == 0 || optional.isEmpty else { return nil }
                var fit = known
                for (key, allowed) in values where object[key].exists && !object[key].isNull {
                    let matches = allowed.contains(object[key])
                    // A list of values may grow, but a single one names the kind.
                    if !matches, allowed.count == 1 { return nil }
                    fit += matches ? 1000 : -1000
                }
                return fit
            }
        }

        /// Chooses the case of an enum: by the discriminator, or else the one that fits best and decodes.
        nonisolated final class UnionDecoder<Union> {
            private struct Candidate {
                let fit: Int
                let isNamed: Bool
                let decode: () throws -> Union
            }

            private let decoder: any Decoder
            private let json: JSON
            private let tag: String?
            private var candidates: [Candidate] = []

            init(_ decoder: any Decoder, discriminator: String? = nil) throws {
                let json = try JSON(from: decoder)
                self.decoder = decoder
                self.json = json
                tag = discriminator.flatMap { json[$0].string }
            }

            func offer(_ value: Union, for text: String) {
                if json.string == text { candidates.append(Candidate(fit: .max, isNamed: false) { value }) }
            }

            func offer<Value: Decodable>(
                _ make: @escaping (Value) -> Union, outline: ObjectOutline? = nil, tags: [String] = []
            ) {
                let isNamed = tag.map(tags.contains) ?? false
                guard isNamed || tag == nil || tags.isEmpty else { return }
                let fit = outline.map { $0.fit(of: json) } ?? 0
                guard isNamed || fit != nil else { return }
                let candidate = Candidate(fit: fit ?? .min, isNamed: isNamed) { [decoder] in
                    make(try decoder.singleValueContainer().decode(Value.self))
                }
                candidates.append(candidate)
            }

            /// A value that its discriminator names has to decode. Any other that fits no case is `unknown`.
            func value(or unknown: (JSON) -> Union) throws -> Union {
                let named = candidates.filter(\.isNamed)
                let ranked = (named.isEmpty ? candidates : named).sorted { $0.fit > $1.fit }
                guard ranked.count > 1, json.count > 0, TrialBudget.current.get() == nil else {
                    return try first(of: ranked, or: unknown)
                }
                return try TrialBudget.current.withValue(TrialBudget(for: json)) { try first(of: ranked, or: unknown) }
            }

            private func first(of ranked: [Candidate], or unknown: (JSON) -> Union) throws -> Union {
                var failure: (any Error)?
                for candidate in ranked {
                    do { return try candidate.decode() } catch { failure = failure ?? error }
                    guard TrialBudget.current.get()?.spend() ?? true else {
                        let reason = "The value nests too many enums whose cases cannot be told apart."
                        throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: reason))
                    }
                }
                if let failure, ranked[0].isNamed { throw failure }
                return unknown(json)
            }
        }

        /// Bounds the failed tries inside one value, which could otherwise double with each level of a tree.
        nonisolated final class TrialBudget: Sendable {
            static let current = TaskLocal<TrialBudget?>(wrappedValue: nil)

            private let remaining: Atomic<Int>

            init(for json: JSON) { remaining = Atomic(1000 + 4 * json.data.count) }

            func spend() -> Bool { remaining.subtract(1, ordering: .relaxed).newValue > 0 }
        }

        nonisolated extension Encoder {
            func write(_ value: some Encodable) throws {
                var container = singleValueContainer()
                try container.encode(value)
            }

            /// Adds the first of `tags` to an object that has no discriminator, and refuses that of another case.
            func write(_ value: some Encodable, tagged tags: [String], among all: Set<String>, at key: String) throws {
                let object = try JSON(encoding: value)
                if let tag = object[key].string, all.contains(tag), !tags.contains(tag) {
                    let reason = "The case is \(tags[0]), but its \(key) is \(tag), which names another."
                    throw EncodingError.invalidValue(value, .init(codingPath: codingPath, debugDescription: reason))
                }
                guard !object[key].exists else { return try write(object) }
                try write(JSON(members: [(key, JSON(tags[0]))] + Array(object.members)))
            }
        }
        """#
}
