import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// A call that has been checked. It knows its parts and its secrets, so nothing has to be read back from bytes.
public struct PreparedCall: Sendable {
    /// What it was made from.
    public let spec: CallSpec
    /// The request before `credentials` are added.
    public let request: NetworkRequest
    /// The parts of a multipart body. Any other body has none.
    public let multipartFields: [MultipartField]
    /// What authenticates it, beyond what the user wrote into it.
    public let credentials: [Credential]
    /// Which of its values are secrets.
    public let secrets: CallSecrets
    /// What was guessed or left out, a sentence each, which the user has to be told.
    public let guesses: [String]
    /// What it lacks, to tell if the server refuses it.
    let refusalAdvice: [String]
    /// What `login` would change about that.
    let signInAdvice: String?
    /// The operation's parameters, as hints for paging.
    let pageParameters: [PageParameter]
    /// The requests that have to be answered first. Until then it holds stand-ins, and can be exported but not sent.
    public let awaited: [String]

    /// Set if it is a request of a `.http` file.
    public var source: RequestTemplate.Source? { spec.endpoint?.template?.source }

    /// The address, without secrets.
    public var displayURL: String { secrets.masking(address: request.url.absoluteString) }

    /// What goes into the `Authorization` header.
    public var authorization: Authorization? {
        request.headers["Authorization"].map(Authorization.init(written:))
            ?? credentials.lazy.compactMap(\.authorization).first
    }

    /// The request with its API keys in place, and without `authorization`.
    public func requestWithKeys() throws -> NetworkRequest {
        var keyed = request
        for credential in credentials {
            if let authenticator = credential.authenticator as? APIKeyAuthenticator {
                keyed = try authenticator.adapt(keyed)
            }
        }
        keyed.headers["Authorization"] = nil
        return keyed
    }
}
