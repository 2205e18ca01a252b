import Foundation
import LibrettoCore
import LibrettoErrors

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

extension Exchange: URLSessionDataDelegate {
    func urlSession(
        _: URLSession, dataTask: URLSessionDataTask, didReceive head: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        take(head)
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        guard !isOver else { return }
        lastActivity = .now
        received += Int64(data.count)
        let limit = context.limits.maxBodySize
        if isStreamed {
            #if canImport(FoundationNetworking)
            // Here a suspended task starts again from its first byte, so what is unread has to be held.
            guard body.isEmpty || body.count + data.count <= limit else {
                return finish(with: NetworkError.tooLarge(limit: limit))
            }
            #else
            if !isHeld, body.count > 512 << 10 {
                isHeld = true
                dataTask.suspend()
            }
            #endif
        } else if max(received, expectedLength ?? 0) > limit {
            return finish(with: NetworkError.tooLarge(limit: limit))
        }
        if body.isEmpty { body = data } else { body.append(data) }
        reportDownload(total: expectedLength)
        deliver()
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didSendBodyData: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend total: Int64
    ) {
        guard !isOver else { return }
        lastActivity = .now
        context.uploadProgress?(TransferProgress(completed: totalBytesSent, total: total < 0 ? length : total))
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection: HTTPURLResponse, newRequest: URLRequest,
        completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        #if canImport(FoundationNetworking)
        // Answering for a task that has been cancelled ends the process.
        guard !isOver else { return }
        #endif
        completionHandler(nil)
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        #if canImport(FoundationNetworking)
        // The whole 401 has been delivered by now, and the default handling would leave the task open for ever.
        complete(task, hasEnded: false)
        #else
        do {
            let credential = try sessions.options.credential(for: challenge.protectionSpace)
            completionHandler(credential == nil ? .performDefaultHandling : .useCredential, credential)
        } catch {
            finish(with: error)
            completionHandler(.cancelAuthenticationChallenge, nil)
        }
        #endif
    }

    func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard let error else { return complete(task, hasEnded: true) }
        finish(with: (error as? URLError).map(NetworkError.init) ?? error, hasEnded: true)
    }

    private func complete(_ task: URLSessionTask, hasEnded: Bool) {
        guard !isOver else { return }
        // On Linux a 3xx without a Location is never announced.
        if response == nil, let head = task.response { take(head) }
        if expectedLength != received || received == 0 { reportDownload(total: received) }
        finish(with: nil, hasEnded: hasEnded)
    }

    private func take(_ head: URLResponse) {
        guard !isOver, let head = head as? HTTPURLResponse, head.statusCode >= 200 else { return }
        lastActivity = .now
        var response = NetworkResponse(status: head.statusCode, headers: HTTPHeaders(head))
        response.request = request
        response.timings = CallTrace.Timings(firstByte: lastActivity - began)
        if response.headers["Content-Encoding"] == nil, head.expectedContentLength >= 0 {
            expectedLength = head.expectedContentLength
        }
        self.response = response
        deliver()
    }

    private func reportDownload(total: Int64?) {
        // A redirect's body is not the one that the caller is waiting for.
        guard let status = response?.status, !(300..<400).contains(status) else { return }
        context.downloadProgress?(TransferProgress(completed: received, total: total))
    }
}
