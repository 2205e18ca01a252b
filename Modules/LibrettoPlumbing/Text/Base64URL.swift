/// Base64 with the alphabet for addresses and no padding (RFC 4648, section 5).
public enum Base64URL {
    /// The text of `bytes`.
    public static func encode(_ bytes: some Sequence<UInt8>) -> String {
        Data(bytes).base64EncodedString().replacingScalars("+", with: "-").replacingScalars("/", with: "_")
            .replacingScalars("=", with: "")
    }
}
