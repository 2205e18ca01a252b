import CCurl
import LibrettoErrors

/// The bytes of a connection that libcurl has made, through its proxy and its TLS. Nothing here waits.
struct RawConnection {
    let easy: EasyHandle
    let descriptor: Int32
    /// When bytes last went out, or began to wait for that.
    private(set) var lastWrite: ContinuousClock.Instant = .now
    private var output: [UInt8] = []
    private var written: Int = 0

    init(_ easy: EasyHandle) {
        self.easy = easy
        descriptor = libretto_active_socket(easy.pointer)
    }

    var isWriting: Bool { written < output.count }

    /// TLS wants a write that has to be repeated from the same address, so nothing can be added while `isWriting`.
    mutating func begin(writing bytes: [UInt8]) { (output, written, lastWrite) = (bytes, 0, .now) }

    mutating func flush() throws {
        while isWriting {
            var count = 0
            let size = min(output.count - written, 64 << 10)
            let code = output[written...].withUnsafeBytes { curl_easy_send(easy.pointer, $0.baseAddress, size, &count) }
            if code == CURLE_AGAIN || (code == CURLE_OK && count == 0) { return }
            guard code == CURLE_OK else {
                begin(writing: [])
                throw NetworkError(code, on: easy, wasSent: true)
            }
            written += count
            lastWrite = .now
        }
        (output, written) = ([], 0)
    }

    /// How many bytes it put into `buffer`: 0 at the end, and `nil` if none has come.
    func read(into buffer: inout [UInt8]) throws -> Int? {
        var count = 0
        let code = buffer.withUnsafeMutableBytes { curl_easy_recv(easy.pointer, $0.baseAddress, $0.count, &count) }
        guard code == CURLE_OK || code == CURLE_AGAIN else { throw NetworkError(code, on: easy, wasSent: true) }
        return code == CURLE_OK ? count : nil
    }
}
