import LibrettoCore
import LibrettoErrors

/// Makes one HTTP exchange on libcurl. `HTTPTransport` adds redirects and cookies.
///
/// An engine has one thread and one pool of connections, which its copies share. Both come with the first call, and
/// go once the engine, its calls and its streams have been released.
public struct CurlEngine: Transport {
    private let loop: LoopOwner

    public init(options: ConnectionOptions = ConnectionOptions()) {
        self.init(options: options, environment: ProcessInfo.processInfo.environment)
    }

    package init(options: ConnectionOptions, environment: [String: String]) {
        loop = LoopOwner(options: options, proxies: ProxyRules(options, environment: environment))
    }

    public func send(_ request: NetworkRequest, context: RequestContext) async throws -> NetworkResponse {
        do {
            try Task.checkCancellation()
            try request.validate()
            let inbox = try loop.start()
            let transfer = try Transfer(request, context: context, inbox: inbox)
            var response = try await withTaskCancellationHandler {
                try await withUnsafeThrowingContinuation { inbox.post(.start(transfer, $0)) }
            } onCancel: {
                inbox.post(.cancel(transfer))
            }
            if context.isStreaming, response.isSuccess {
                response.stream = try stream(of: transfer, answering: response)
            }
            withExtendedLifetime(loop) {}
            return response
        } catch {
            throw NetworkError.wrapping(error, request: request)
        }
    }

    private func stream(of transfer: Transfer, answering response: NetworkResponse) throws -> BodyStream {
        var stream = BodyStream { [loop] in
            defer { withExtendedLifetime(loop) {} }
            return try await withTaskCancellationHandler {
                try await withUnsafeThrowingContinuation { transfer.inbox.post(.pull(transfer, $0)) }
            } onCancel: {
                transfer.inbox.post(.cancel(transfer))
            }
        } cancel: {
            transfer.inbox.post(.cancel(transfer))
        }
        // Inflated as it is read, so that a small body that expands hugely is held back like any other.
        if let coding = try ContentCoding(of: response, to: transfer.request) { stream = stream.inflated(from: coding) }
        stream.wrapError = { NetworkError.wrapping($0, response: response) }
        return stream
    }
}

extension CurlEngine: Engine {}
