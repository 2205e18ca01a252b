import Libretto
import LibrettoPlumbing

/// The value of an `Authorization` header, taken apart so that only its secret part need be hidden.
enum Authorization {
    case basic(username: String, password: String)
    /// `scheme` is empty, or ends in its space.
    case token(scheme: String, String)

    init(_ value: String) {
        let (scheme, rest) = value.cut(at: " ")
        guard let rest, !rest.isEmpty, scheme.utf8.count <= 20,
            scheme.utf8.allSatisfy({ $0.isLowercase || $0.isUppercase || $0 == 0x2D })
        else {
            self = .token(scheme: "", value)
            return
        }
        let login = Data(base64Encoded: rest).flatMap { String(validating: $0, as: UTF8.self) }?.cut(at: ":")
        if scheme.lowercased() == "basic", case (let username, let password?)? = login {
            self = .basic(username: username, password: password)
        } else {
            self = .token(scheme: scheme + " ", rest)
        }
    }
}
