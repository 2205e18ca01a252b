import CCurl

/// Where the system keeps the authorities that it trusts, if that is both a file and a folder, as on Debian.
///
/// Naming the folder makes libcurl parse the file again for each connection. The two nearly always hold the same
/// authorities, so the file is tried alone, and both only for a certificate that it does not vouch for.
package struct SystemAuthorities: Sendable {
    package let file: String
    package let folder: String

    package init(file: String, folder: String) {
        self.file = file
        self.folder = folder
    }

    /// libcurl's defaults, or `nil` if nothing is gained by leaving the folder out.
    package static var builtIn: SystemAuthorities? {
        guard CurlLibrary.cachesAuthorities, let easy = curl_easy_init() else { return nil }
        defer { curl_easy_cleanup(easy) }
        func path(_ number: Int32) -> String? {
            let text = libretto_get_pointer(easy, CURLINFO(UInt32(CURLINFO_STRING + number)))
            return text.map { String(cString: $0.assumingMemoryBound(to: CChar.self)) }
        }
        // CURLINFO_CAINFO and CURLINFO_CAPATH, which headers before libcurl 7.84 lack.
        guard let file = path(61), let folder = path(62) else { return nil }
        return SystemAuthorities(file: file, folder: folder)
    }
}
