/// Notices a key that is written twice, of which `JSON` shows only the first.
enum RepeatedKeys {
    /// Whether the object, or an object directly in it, has more colons in its text than it has members.
    static func exist(in object: JSON) -> Bool {
        guard object.kind == .object else { return false }
        var colons = 0
        var depth = 0
        var isInString = false
        var isEscaped = false
        for byte in [UInt8](object.data) {
            if isEscaped {
                isEscaped = false
            } else if isInString {
                isEscaped = byte == UInt8(ascii: "\\")
                isInString = byte != UInt8(ascii: "\"")
            } else {
                switch byte {
                case UInt8(ascii: "\""): isInString = true
                case UInt8(ascii: "{"), UInt8(ascii: "["): depth += 1
                case UInt8(ascii: "}"), UInt8(ascii: "]"): depth -= 1
                case UInt8(ascii: ":") where depth <= 2: colons += 1
                default: break
                }
            }
        }
        return colons > object.members.reduce(object.count) { $0 + $1.value.members.count }
    }
}
