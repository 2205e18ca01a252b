import LibrettoPlumbing

/// One of this package's engines. They keep to the limits themselves, so a call needs no second task to watch it.
package protocol Engine: IdentifyingTransport {}

extension NetworkRequest {
    package static let defaultUserAgent: String = "Libretto/" + Release.version

    /// Whether an engine may send it again, unseen, when a reused connection turns out to be dead.
    package var mayBeResent: Bool { (method.isIdempotent || isRepeatable) && body?.isReplayable != false }

    /// The size of the body on the wire, or `nil` to send it in chunks. Throws if the headers claim otherwise.
    package func framedLength() throws -> Int64? {
        let length = body == nil ? 0 : body?.length
        let claimed = headers["Content-Length"]
        if let coding = headers["Transfer-Encoding"] {
            guard coding.equalsIgnoringASCIICase("chunked"), claimed == nil else {
                throw InvalidRequest("Transfer-Encoding can only be chunked, and not beside Content-Length.")
            }
            return nil
        }
        guard let claimed else { return length }
        guard let number = Int64(claimed), number >= 0, number == length ?? number else {
            throw InvalidRequest("The Content-Length header is not the size of the body.")
        }
        return number
    }
}

extension CallLimits {
    /// The idle limit, within the range that a timer can take.
    package var boundedIdleTimeout: Duration { min(max(idleTimeout, .milliseconds(1)), .seconds(1_000_000_000)) }
}
