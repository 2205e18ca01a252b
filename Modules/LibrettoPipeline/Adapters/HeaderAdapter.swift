/// Gives every request the same headers. A header that the request already has is left as it is.
public struct HeaderAdapter: RequestAdapter {
    private let headers: Concealed<HTTPHeaders>
    private let secretNames: Set<String>

    /// The values of the headers in `secretNames` are redacted wherever they turn up, even in a server's message.
    public init(_ headers: HTTPHeaders, secretNames: Set<String> = []) {
        self.headers = Concealed(headers)
        self.secretNames = secretNames
    }

    /// Adds the headers that are missing.
    public func adapt(_ request: NetworkRequest) -> NetworkRequest {
        var adapted = request
        for field in headers.value where request.headers[field.name] == nil {
            adapted.headers.add(name: field.name, value: field.value)
        }
        adapted.secretNames.formUnion(secretNames)
        return adapted
    }
}
