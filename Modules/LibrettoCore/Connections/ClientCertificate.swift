extension ConnectionOptions {
    /// A certificate and its private key, as PEM files. The password is never printed or dumped.
    public struct ClientCertificate: Sendable, CustomStringConvertible, CustomReflectable {
        /// The certificate, followed by any intermediate ones.
        public let file: URL
        /// The private key, unless `file` holds it too.
        public let keyFile: URL?
        package let password: String?

        /// `password` unlocks an encrypted key.
        public init(file: URL, keyFile: URL? = nil, password: String? = nil) {
            self.file = file
            self.keyFile = keyFile
            self.password = password
        }

        public var description: String { file.path }
        public var customMirror: Mirror { Mirror(self, children: ["file": file, "keyFile": keyFile as Any]) }
    }
}
