import LibrettoCore

/// Marks the conformances in this module. They only mirror `Decodable`, so a whole body of such a type goes to the
/// parser, whose strategies then apply.
protocol BuiltInMapping {
    /// False for a container of something that has a mapping of its own.
    static var isBuiltInThroughout: Bool { get }
}

extension BuiltInMapping {
    static var isBuiltInThroughout: Bool { true }
}

extension Bool: OperaDecodable, BuiltInMapping {
    /// Maps `true` or `false`.
    public static func decode(_ json: JSON) throws -> Bool {
        guard let value = json.bool else { throw json.mismatch(self) }
        return value
    }
}

extension String: OperaDecodable, BuiltInMapping {
    /// Maps a string.
    public static func decode(_ json: JSON) throws -> String {
        guard json.tag == .string else { throw json.mismatch(self) }
        guard json.isUnicode else { throw json.invalid(DecodingError.loneSurrogate) }
        return json.stringContent
    }
}

extension Double: OperaDecodable, BuiltInMapping {
    /// Maps a number to the nearest value.
    public static func decode(_ json: JSON) throws -> Double {
        guard let value = json.double else { throw json.notNumber(self) }
        return value
    }
}

extension Float: OperaDecodable, BuiltInMapping {
    /// Maps a number to the nearest value.
    public static func decode(_ json: JSON) throws -> Float {
        guard let value = json.number(Numbers.float) else { throw json.notNumber(self) }
        return value
    }
}

extension Decimal: OperaDecodable, BuiltInMapping {
    /// Maps a number to 38 digits.
    public static func decode(_ json: JSON) throws -> Decimal {
        guard let value = json.decimal else { throw json.notNumber(self) }
        return value
    }
}

extension Date: OperaDecodable, BuiltInMapping {
    /// Maps an RFC 3339 timestamp, with or without a fraction.
    public static func decode(_ json: JSON) throws -> Date {
        guard json.tag == .string else { throw json.mismatch(self) }
        guard let value = json.read({ $0.withUTF8(in: $1, RFC3339.date) }) else {
            throw json.invalid(RFC3339.expectation)
        }
        return value
    }
}

extension URL: OperaDecodable, BuiltInMapping {
    /// Maps a string that is a URL.
    public static func decode(_ json: JSON) throws -> URL {
        guard let value = URL(string: try String.decode(json)) else { throw json.invalid(DecodingError.notURL) }
        return value
    }
}

extension UUID: OperaDecodable, BuiltInMapping {
    /// Maps a string that is a UUID.
    public static func decode(_ json: JSON) throws -> UUID {
        guard let value = UUID(uuidString: try String.decode(json)) else {
            throw json.invalid("Expected a UUID but found a string that is not one.")
        }
        return value
    }
}

extension Data: OperaDecodable, BuiltInMapping {
    /// Maps a Base64 string.
    public static func decode(_ json: JSON) throws -> Data {
        guard let value = Data(base64Encoded: try String.decode(json)) else {
            throw json.invalid(DecodingError.notBase64)
        }
        return value
    }
}
