import LibrettoCore

extension ConnectionOptions {
    /// Throws for an option that URLSession cannot honour, so that none is silently ignored.
    func validateForURLSession(url: URL) throws {
        try validate()
        var refused = [
            ("clientCertificate", clientCertificate != nil), ("unixSocket", unixSocket != nil),
            ("proxy", proxy.address != nil),
        ]
        #if !canImport(Security)
        // Here Foundation follows the proxy variables whatever the configuration says.
        let isProxied =
            !proxy.followsEnvironment
            && ProxyRules(ConnectionOptions(), environment: ProcessInfo.processInfo.environment).proxy(for: url) != nil
        refused += [
            ("caFile", caFile != nil), ("pinnedPublicKeys", !pinnedPublicKeys.isEmpty),
            ("verifiesCertificates", !verifiesCertificates), ("proxy", isProxied),
        ]
        #endif
        refused.removeAll { !$0.1 }
        if let name = refused.first?.0 {
            throw InvalidRequest("URLSessionEngine cannot honour the option \(name) on this platform.")
        }
    }
}
