import Libretto

extension CurlLine {
    mutating func add(_ options: ConnectionOptions) {
        if let file = options.caFile { add(option: "--cacert", "\(file.absoluteURL.path)") }
        if let certificate = options.clientCertificate {
            // A bare colon would start the key's password.
            let path = certificate.file.absoluteURL.path.unicodeScalars.map {
                $0 == ":" || $0 == "\\" ? "\\\($0)" : "\($0)"
            }
            add(option: "--cert", ShellWord(path.joined()))
            if let key = certificate.keyFile { add(option: "--key", "\(key.absoluteURL.path)") }
        }
        if !options.pinnedPublicKeys.isEmpty {
            let pins = options.pinnedPublicKeys.map { "sha256//" + $0.filter { !$0.isWhitespace }.suffix(44) }
            add(option: "--pinnedpubkey", ShellWord(pins.joined(separator: ";")))
        }
        if !options.verifiesCertificates { add(option: "--insecure") }
        if let socket = options.unixSocket { add(option: "--unix-socket", "\(socket.absoluteURL.path)") }
        switch options.proxy.description {
        case ConnectionOptions.Proxy.environment.description: break
        case ConnectionOptions.Proxy.direct.description: add(option: "--noproxy", "*")
        case let address:
            // An address with a login cannot be read back, so the whole of it is asked for.
            let proxy = address.utf8.contains(UInt8(ascii: "@")) ? hidden(address, named: "proxy") : ShellWord(address)
            add(option: "--proxy", proxy)
        }
    }
}
