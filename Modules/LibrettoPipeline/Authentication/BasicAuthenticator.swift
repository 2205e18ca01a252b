/// Sends a user name and a password as `Authorization: Basic`, in UTF-8 (RFC 7617).
public struct BasicAuthenticator: Authenticator {
    private let login: Concealed<(username: String, password: String)>

    /// The scheme cannot carry a user name with a colon, so one fails each call before it is sent.
    public init(username: String, password: String) { login = Concealed((username, password)) }

    /// Always `Authorization`.
    public var header: String { "Authorization" }

    /// `Basic` and the login in Base64.
    public var authentication: String? {
        get throws {
            let (username, password) = login.value
            guard !username.utf8.contains(UInt8(ascii: ":")) else {
                throw InvalidRequest("The user name for basic authentication must not have a colon.")
            }
            return "Basic " + Data("\(username):\(password)".utf8).base64EncodedString()
        }
    }
}
