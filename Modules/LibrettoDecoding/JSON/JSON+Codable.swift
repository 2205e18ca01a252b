import LibrettoCore

extension JSON: Codable {
    /// Under `FastJSONParser` this is the value in place. Other decoders do not tell the order of keys or the text of
    /// numbers, so keys are sorted and numbers are kept to 38 digits.
    public init(from decoder: any Decoder) throws {
        if let decoder = IndexDecoder(decoder) {
            self = decoder.json
            return
        }
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            self = .null
        } else if let string = try? value.decode(String.self) {
            self.init(string)
        } else if let bool = try? value.decode(Bool.self) {
            self.init(bool)
        } else if let double = try? value.decode(Double.self) {
            let decimal = (try? value.decode(Decimal.self)).map { JSON($0) }
            let integer = (try? value.decode(Int64.self)).map { JSON($0) }
            self = [decimal, integer].compactMap { $0 }.first { $0.double == double } ?? JSON(double)
        } else if (try? decoder.unkeyedContainer()) != nil {
            self.init(try value.decode([JSON].self))
        } else {
            self.init(members: try value.decode([String: JSON].self).sorted { $0.key < $1.key })
        }
    }

    /// Objects are encoded as dictionaries, so that an encoder's key strategy leaves their keys alone.
    public func encode(to encoder: any Encoder) throws {
        var value = encoder.singleValueContainer()
        switch tag {
        case .null, .missing: try value.encodeNil()
        case .true, .false: try value.encode(tag == .true)
        case .string: try value.encode(stringContent)
        case .array: try value.encode(Array(elements))
        case .object: try value.encode(Dictionary(members.map { ($0.key, $0.value) }) { first, _ in first })
        case .number: try encodeNumber(to: &value)
        }
    }

    private func encodeNumber(to value: inout any SingleValueEncodingContainer) throws {
        if let int { return try value.encode(int) }
        if let large: UInt64 = number({ Numbers.integer($0) }) { return try value.encode(large) }
        if let double, JSON(double) == self { return try value.encode(double) }
        if let decimal { return try value.encode(decimal) }
        if let double { return try value.encode(double) }
        let reason = "The number is beyond the range of Double and Decimal. Write it with encoded() instead."
        throw EncodingError.invalidValue(self, .init(codingPath: value.codingPath, debugDescription: reason))
    }
}
