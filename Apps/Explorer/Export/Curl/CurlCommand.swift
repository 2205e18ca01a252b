import Libretto

/// A request as a curl command for sh, bash and zsh, with a variable in the place of each secret.
public struct CurlCommand: Sendable {
    /// The command, one option a line.
    public let text: String
    /// The variables to set before it runs, in order of use.
    public let variables: [String]
    /// What the variables stand for.
    let values: [String: String]

    /// - Parameters:
    ///   - options: The certificates, proxy and socket to use.
    ///   - environment: Variables that the user keeps secrets in. A secret that one of them holds keeps that name.
    /// - Throws: `InvalidRequest`, or `ExportError` for a body that no command can send.
    public init(
        _ request: NetworkRequest, options: ConnectionOptions = ConnectionOptions(),
        environment: [String: String] = [:]
    ) throws {
        try request.validate()
        var line = CurlLine(secrets: Secrets(declared: request.secretNames, environment: environment))
        try line.add(request)
        line.add(options)
        text = line.text
        variables = line.secrets.variables.map(\.name)
        values = Dictionary(line.secrets.variables.map { ($0.name, $0.value) }) { first, _ in first }
    }
}
