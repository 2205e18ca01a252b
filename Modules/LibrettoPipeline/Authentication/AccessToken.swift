/// A bearer token, and when to stop using it.
package struct AccessToken: Sendable {
    let value: String
    let expiry: Date?

    package init(value: String, expiry: Date? = nil) {
        self.value = value
        self.expiry = expiry
    }

    /// A token that cannot go in a header would never draw the 401 that gets it replaced.
    func validated() throws -> AccessToken {
        guard !value.isEmpty, !value.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F }) else {
            throw InvalidRequest("The new token is empty, or has a line break or a control character.")
        }
        return self
    }
}
