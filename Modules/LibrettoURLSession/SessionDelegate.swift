import Foundation
import LibrettoCore

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// Passes each task's events to its exchange. On Linux a task's own delegate hears only a few of them.
///
/// Invariant: `exchanges` is touched only on the sessions' delegate queue.
final class SessionDelegate: NSObject, URLSessionDataDelegate, URLSessionWebSocketDelegate, @unchecked Sendable {
    /// Those that are not over yet, by the identity of their tasks.
    var exchanges: [ObjectIdentifier: Exchange] = [:]

    func urlSession(
        _: URLSession, dataTask: URLSessionDataTask, didReceive head: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        self[dataTask]?.receive(head: head)
        completionHandler(.allow)
    }

    func urlSession(_: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        self[dataTask]?.receive(body: data)
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didSendBodyData: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend: Int64
    ) {
        self[task]?.didSend(bytes: totalBytesSent, of: totalBytesExpectedToSend)
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, willPerformHTTPRedirection: HTTPURLResponse, newRequest: URLRequest,
        completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        #if canImport(FoundationNetworking)
        // Answering for a task that has been cancelled ends the process.
        guard self[task] != nil else { return }
        #endif
        completionHandler(nil)
    }

    func urlSession(
        _: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        #if canImport(FoundationNetworking)
        // The whole 401 has been delivered by now, and the default handling would leave the task open for ever.
        self[task]?.complete(hasEnded: false)
        #else
        do {
            guard let exchange = self[task] else { throw CancellationError() }
            if let head = challenge.failureResponse as? HTTPURLResponse, head.statusCode == 401 {
                // Any other answer sends the request again, to get the 401's body.
                exchange.receive(head: head)
                exchange.finish(with: nil, hasEnded: true)
                return completionHandler(.cancelAuthenticationChallenge, nil)
            }
            let credential = try exchange.sessions.options.credential(for: challenge.protectionSpace)
            completionHandler(credential == nil ? .performDefaultHandling : .useCredential, credential)
        } catch {
            self[task]?.finish(with: error)
            completionHandler(.cancelAuthenticationChallenge, nil)
        }
        #endif
    }

    func urlSession(_: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        if let error { self[task]?.fail(with: error) } else { self[task]?.complete(hasEnded: true) }
    }

    func urlSession(_: URLSession, webSocketTask: URLSessionWebSocketTask, didOpenWithProtocol: String?) {
        self[webSocketTask]?.didOpen(webSocketTask)
    }

    /// `SocketCarrier` learns of a close from the read that it ends.
    func urlSession(
        _: URLSession, webSocketTask: URLSessionWebSocketTask, didCloseWith: URLSessionWebSocketTask.CloseCode,
        reason: Data?
    ) {}

    private subscript(task: URLSessionTask) -> Exchange? { exchanges[ObjectIdentifier(task)] }
}
