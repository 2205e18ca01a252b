import CCurl
import LibrettoErrors

/// Lets a new connection resume an earlier one's TLS session, which libcurl would keep only as long as that handle.
///
/// It has no locks, so it serves the handles of one event loop.
final class TLSSessions {
    let pointer: UnsafeMutableRawPointer

    init() throws {
        guard let pointer = libretto_share_sessions() else { throw NetworkError.outOfMemory }
        self.pointer = pointer
    }

    deinit { curl_share_cleanup(pointer) }
}
