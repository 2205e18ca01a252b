import Foundation
import LibrettoCore
import LibrettoErrors

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

extension Exchange {
    func receive(body data: Data) {
        lastActivity = .now
        received += Int64(data.count)
        let limit = context.limits.maxBodySize
        if isStreamed {
            #if canImport(FoundationNetworking)
            // Here a suspended task starts again from its first byte, so what is unread has to be held.
            let room = limit
            #else
            // A task that is suspended is reported to deliver more all the same.
            let room = max(limit, 16 << 20)
            if !isHeld, body.count > 512 << 10 {
                isHeld = true
                running?.task.suspend()
            }
            #endif
            guard body.isEmpty || body.count + data.count <= room else {
                return finish(with: NetworkError.tooLarge(limit: room))
            }
        } else if max(received, expectedLength ?? 0) > limit {
            return finish(with: NetworkError.tooLarge(limit: limit))
        }
        if body.isEmpty { body = data } else { body.append(data) }
        reportDownload(total: expectedLength)
        deliver()
    }

    func didSend(bytes: Int64, of total: Int64) {
        lastActivity = .now
        context.uploadProgress?(TransferProgress(completed: bytes, total: total < 0 ? length : total))
    }

    func fail(with error: any Error) {
        // URLSession fails a handshake that is refused, and drops the body of the refusal.
        if context.opensWebSocket, (running?.task.response as? HTTPURLResponse)?.statusCode ?? 0 >= 200 {
            return complete(hasEnded: true)
        }
        finish(with: (error as? URLError).map(NetworkError.init) ?? error, hasEnded: true)
    }

    func complete(hasEnded: Bool) {
        // On Linux a 3xx without a Location is never announced.
        if response == nil, let head = running?.task.response { receive(head: head) }
        if expectedLength != received || received == 0 { reportDownload(total: received) }
        finish(with: nil, hasEnded: hasEnded)
    }

    func receive(head: URLResponse) {
        guard let head = head as? HTTPURLResponse, head.statusCode >= 200 else { return }
        lastActivity = .now
        var response = NetworkResponse(status: head.statusCode, headers: HTTPHeaders(head))
        response.request = request
        response.timings = CallTrace.Timings(firstByte: lastActivity - began)
        if response.headers["Content-Encoding"] == nil, head.expectedContentLength >= 0 {
            expectedLength = head.expectedContentLength
        }
        self.response = response
        if !context.isStreaming, context.streams(response) {
            context = context.reading(response)
            watch?.cancel()
            checkLimits()
        }
        deliver()
    }

    private func reportDownload(total: Int64?) {
        // A redirect's body is not the one that the caller is waiting for.
        guard let status = response?.status, !(300..<400).contains(status) else { return }
        context.downloadProgress?(TransferProgress(completed: received, total: total))
    }
}
