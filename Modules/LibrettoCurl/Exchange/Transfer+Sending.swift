import LibrettoCore
import LibrettoErrors

extension Transfer {
    /// Called before each send. libcurl sends again by itself when a reused connection gives no answer.
    func willSend() throws {
        defer { wasRefused = false }
        sends += 1
        if hasIdleLimit { lastActivity = .now }
        guard sends > 1 else { return }
        guard request.mayBeResent || (wasRefused && request.body?.isReplayable != false) else {
            throw NetworkError.notResent
        }
        upload?.rewind()
    }

    /// Fills `buffer` with the next bytes of the body. 0 is the end, and `nil` means that none are there yet.
    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int? {
        lastActivity = .now
        guard let upload else { return 0 }
        return try upload.read(into: buffer) { self.inbox.post(.feed(self, $0)) }
    }

    func didSend(bytes: Int64) {
        // libcurl's count includes the framing of chunks, and starts again for a second send.
        let count = min(bytes, length ?? upload?.position ?? 0)
        guard count > uploaded else { return }
        uploaded = count
        lastActivity = .now
        context.uploadProgress?(TransferProgress(completed: count, total: length))
    }
}
