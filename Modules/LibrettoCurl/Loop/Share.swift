import CCurl
import LibrettoErrors

/// What libcurl keeps for the handles that are given this. It has no locks, so they are those of one event loop.
final class Share {
    let pointer: UnsafeMutableRawPointer

    private init(_ what: curl_lock_data) throws {
        guard let pointer = libretto_share(what) else { throw NetworkError.outOfMemory }
        self.pointer = pointer
    }

    deinit { curl_share_cleanup(pointer) }

    /// Lets a new connection resume an earlier one's TLS session, which libcurl would keep only as long as that handle.
    static func sessions() throws -> Share { try Share(CURL_LOCK_DATA_SSL_SESSION) }

    /// A pool for one WebSocket. In the common one it would count against the limits, and be closed for looking idle.
    static func ownPool() throws -> Share { try Share(CURL_LOCK_DATA_CONNECT) }
}
