/// The core schema of YAML 1.2, in which `no`, `on` and `2020-01-02` are strings.
enum YAMLScalar {
    typealias Bytes = UnsafeBufferPointer<UInt8>

    static let typedTags: Set<String> = Set(
        ["null", "bool", "int", "float", "merge"].map { "tag:yaml.org,2002:" + $0 })

    /// The JSON for an unquoted scalar that is null, a boolean or a number, and `nil` for a string.
    ///
    /// JSON has no `.inf` or `.nan`, so those stay strings.
    static func literal(_ bytes: Bytes) -> String? {
        guard let first = bytes.first else { return "null" }
        switch first {
        case 0x30...0x39, UInt8(ascii: "-"), UInt8(ascii: "+"), UInt8(ascii: "."): return number(bytes[...])
        case _ where bytes.count > 5: return nil
        default:
            switch String(decoding: bytes, as: UTF8.self) {
            case "~", "null", "Null", "NULL": return "null"
            case "true", "True", "TRUE": return "true"
            case "false", "False", "FALSE": return "false"
            default: return nil
            }
        }
    }

    private static func number(_ bytes: Slice<Bytes>) -> String? {
        var rest = bytes
        func take(_ marks: String) -> String {
            guard let byte = rest.first, marks.utf8.contains(byte) else { return "" }
            rest = rest.dropFirst()
            return String(Unicode.Scalar(byte))
        }
        func digits() -> String {
            let digits = rest.prefix { (0x30...0x39).contains($0) }
            rest = rest.dropFirst(digits.count)
            return String(decoding: digits, as: UTF8.self)
        }
        for (prefix, radix) in [("0x", 16), ("0o", 8)] where bytes.starts(with: prefix.utf8) {
            guard bytes.allSatisfy({ $0 >= 0x30 }) else { return nil }
            return UInt128(String(decoding: bytes.dropFirst(2), as: UTF8.self), radix: radix).map { String($0) }
        }
        let sign = take("+-") == "-" ? "-" : ""
        let whole = digits()
        let fraction = take(".").isEmpty ? "" : digits()
        var exponent = take("eE")
        if !exponent.isEmpty {
            exponent += take("+-") + digits()
            guard exponent.last?.isNumber == true else { return nil }
        }
        guard rest.isEmpty, !(whole.isEmpty && fraction.isEmpty) else { return nil }
        let significant = whole.drop { $0 == "0" }
        return sign + (significant.isEmpty ? "0" : significant) + (fraction.isEmpty ? "" : "." + fraction) + exponent
    }

    /// Appends `bytes` as a JSON string.
    static func quote(_ bytes: Bytes, into text: inout [UInt8]) {
        text.append(0x22)
        var (copied, index) = (0, 0)
        while index < bytes.count {
            let byte = bytes[index]
            if byte < 0x20 || byte == 0x22 || byte == 0x5C {
                text.append(contentsOf: Bytes(rebasing: bytes[copied..<index]))
                text += escapes[byte] ?? Array(("\\u00" + String(0x100 + Int(byte), radix: 16).dropFirst()).utf8)
                copied = index + 1
            }
            index += 1
        }
        text.append(contentsOf: Bytes(rebasing: bytes[copied...]))
        text.append(0x22)
    }

    private static let escapes: [UInt8: [UInt8]] = [
        0x22: [0x5C, 0x22], 0x5C: [0x5C, 0x5C], 0x0A: [0x5C, 0x6E], 0x0D: [0x5C, 0x72], 0x09: [0x5C, 0x74],
    ]
}
