import LibrettoPlumbing

/// Reads `Retry-After` (RFC 9110, section 10.2.3).
package enum RetryAfter {
    /// The wait that a response asks for, or `nil` if it asks for none or the value is malformed.
    package static func delay(in headers: HTTPHeaders, now: Date) -> Duration? {
        guard let text = headers.values(for: "Retry-After").first?.trimmed else { return nil }
        let isNumber = text.utf8.allSatisfy { (0x30...0x39).contains($0) || $0 == UInt8(ascii: ".") }
        // A date is measured on the server's own clock, which may differ from ours.
        let sent = headers.values(for: "Date").first.flatMap(HTTPDate.parse) ?? now
        let seconds = isNumber ? Double(text) : HTTPDate.parse(text)?.timeIntervalSince(sent)
        return seconds.map { .seconds(min(max($0, 0), 1e9)) }
    }
}
