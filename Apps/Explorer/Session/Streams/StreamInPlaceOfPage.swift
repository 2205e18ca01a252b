import Libretto
import LibrettoPlumbing
import Synchronization

/// Takes a stream out of a walk through pages, by throwing `Found`. It goes outside a `LiveReplyInterceptor`.
///
/// Some servers give a streaming type to a body that is one JSON page. If the user has said how the list is paged, such
/// a body is read as a page, so a first line that could be one waits for whatever follows it.
struct StreamInPlaceOfPage: Interceptor {
    struct Found: Error {
        let response: NetworkResponse
    }

    /// Whether the user has said how the list is paged. Otherwise the declared type wins.
    let expectsPages: Bool
    let isPage: @Sendable (NetworkResponse) -> Bool

    func intercept(_ request: NetworkRequest, context: RequestContext, next: Next) async throws -> NetworkResponse {
        var response = try await next(request, context: context)
        if !expectsPages, response.stream != nil { throw Found(response: response) }
        guard let stream = response.stream.take() else { return response }
        var chunks = stream.makeAsyncIterator()
        var failure: NetworkError?
        var isWhole = false
        do {
            while !isWhole, response.body.count <= context.limits.maxBodySize {
                let chunk = try await chunks.next()
                isWhole = chunk == nil
                response.body += chunk ?? Data()
                if chunk?.contains(where: Self.isLineEnd) ?? false, !mayBePage(response) { break }
            }
        } catch let error as NetworkError {
            failure = error
        }
        if isWhole, isPage(response) { return response }
        let start = Mutex<Data?>(response.body)
        response.body = Data()
        response.stream = BodyStream(
            next: { [failure, isWhole] in
                if let start = start.withLock({ $0.take() }) { return start }
                if let failure { throw failure }
                return isWhole ? nil : try await stream.first { _ in true }
            }, cancel: stream.cancel)
        throw Found(response: response)
    }

    private static func isLineEnd(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }

    /// Whether more bytes, or none, could make the body so far a page.
    private func mayBePage(_ response: NetworkResponse) -> Bool {
        let text = response.body.drop { $0 <= 0x20 }
        guard let end = text.firstIndex(where: Self.isLineEnd) else { return true }
        guard (try? JSON(parsing: Data(text[..<end]))) != nil else {
            // The start of an indented document.
            let last = text[..<end].last { $0 > 0x20 } ?? 0
            return "{[".utf8.contains(text[text.startIndex]) && "{[,".utf8.contains(last)
        }
        return text[end...].allSatisfy { $0 <= 0x20 } && isPage(response)
    }
}
