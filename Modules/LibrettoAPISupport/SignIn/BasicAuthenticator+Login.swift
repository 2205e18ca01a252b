import LibrettoPipeline
import LibrettoPlumbing

extension BasicAuthenticator {
    /// - Parameter login: `user:password`, or a key that is sent as the user.
    public init(login: String) {
        let (username, password) = login.cut(at: ":")
        self.init(username: username, password: password ?? "")
    }
}
