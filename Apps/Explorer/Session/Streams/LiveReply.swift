import Libretto
import LibrettoPlumbing

/// A 2xx of a streaming type, whose body is still to be read.
public struct LiveReply: Sendable {
    /// The status and the headers.
    public let head: NetworkResponse
    /// Events or lines.
    public let format: StreamFormat
    /// Releasing it ends the transfer.
    public let body: BodyStream

    /// Takes a `head` of `CallEvents`, and is `nil` if the body came with it.
    public init?(_ response: NetworkResponse) {
        guard let body = response.stream, let format = StreamFormat(mediaType: response.headers.mediaType) else {
            return nil
        }
        var head = response
        head.stream = nil
        self.head = head
        self.format = format
        self.body = body
    }

    /// `error`, which reading the body threw, with the place where the stream stood.
    public func failure(_ error: any Error, at position: String) -> any Error {
        guard let error = error as? NetworkError else { return error }
        return NetworkError(error.kind, "The stream broke off \(position). \(error.reason)", response: head)
    }
}

/// Has a reply of a streaming type come as a stream. Any other keeps its deadline, its size limit and its retries.
struct LiveReplyInterceptor: Interceptor {
    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        guard request.method != .head else { return try await next(request, context: context) }
        var context = context
        context.streamedMediaTypes = StreamFormat.mediaTypes
        // Whoever allows a call ten minutes allows it a pause of two.
        context.limits.idleTimeout = max(context.limits.idleTimeout, context.limits.timeout ?? .zero)
        var response = try await next(request, context: context)
        if response.isSuccess, response.stream == nil, StreamFormat(mediaType: response.headers.mediaType) != nil {
            response.stream = BodyStream(response.body)
            response.body = Data()
        }
        return response
    }
}
