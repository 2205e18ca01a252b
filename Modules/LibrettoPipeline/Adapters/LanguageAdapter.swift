/// Sets `Accept-Language`, unless the request has its own.
public struct LanguageAdapter: RequestAdapter {
    private let languages: [String]?

    /// `languages` are tags such as `pt-BR`, best first. The default is the user's own, read on each call.
    public init(_ languages: [String]? = nil) { self.languages = languages }

    /// Lists up to ten languages with falling weights: `de, fr;q=0.9, en;q=0.8`.
    public func adapt(_ request: NetworkRequest) -> NetworkRequest {
        let ranked = (languages ?? LanguageTag.preferred).prefix(10).enumerated().map { rank, tag in
            rank == 0 ? tag : "\(tag);q=0.\(10 - rank)"
        }
        var request = request
        if request.headers["Accept-Language"] == nil, !ranked.isEmpty {
            request.headers["Accept-Language"] = ranked.joined(separator: ", ")
        }
        return request
    }
}
