extension Result where Failure == NetworkError {
    /// Catches any failure of `work` as a `NetworkError`. Only cancellation is thrown.
    init(
        as kind: NetworkError.Kind = .other, request: NetworkRequest? = nil, response: NetworkResponse? = nil,
        _ work: () async throws -> Success
    ) async throws {
        do {
            self = .success(try await work())
        } catch {
            let wrapped = NetworkError.wrapping(error, as: kind, request: request, response: response)
            guard let failure = wrapped as? NetworkError else { throw wrapped }
            self = .failure(failure)
        }
    }

    var failure: NetworkError? { if case .failure(let error) = self { error } else { nil } }
}

/// How an exchange ended.
typealias Outcome = Result<NetworkResponse, NetworkError>

extension Outcome {
    /// The response that came, even if a layer further in has turned it into an error.
    var response: NetworkResponse? { (try? get()) ?? failure?.response }

    /// What the caller would be thrown.
    var error: NetworkError? { failure ?? response?.error }
}
