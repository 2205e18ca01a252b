import LibrettoPlumbing

extension OAuthClient {
    /// Signs a user in by the authorization-code grant, with PKCE (RFC 7636) and `state`.
    ///
    /// - Parameters:
    ///   - authorizationURL: The server's page for signing in.
    ///   - redirectURL: The address that is registered for the app.
    ///   - scopes: What the app asks to be allowed.
    ///   - parameters: Further items for the page's query, such as `audience` or `prompt`.
    ///   - browse: Shows the page, and returns the address that it redirected to, as `ASWebAuthenticationSession` does.
    public func signIn(
        at authorizationURL: URL, redirectURL: URL, scopes: [String] = [], parameters: [String: String] = [:],
        browse: @Sendable (URL) async throws -> URL
    ) async throws -> OAuthTokens {
        try await authorize(
            at: authorizationURL, redirectURL: redirectURL, scopes: scopes, parameters: parameters, browse: browse)
    }

    /// The same for a program on a desktop, which receives the redirect on this machine (RFC 8252).
    ///
    /// - Parameters:
    ///   - authorizationURL: The server's page for signing in.
    ///   - loopbackURL: An `http` address on `127.0.0.1` or `localhost`. If it has no port, a free one is added. The
    ///     default is `http://127.0.0.1/`.
    ///   - scopes: What the app asks to be allowed.
    ///   - parameters: Further items for the page's query.
    ///   - timeout: How long the user has. A program cannot tell that a browser was closed.
    ///   - open: Opens the page in a browser or prints its address, and returns without waiting for the user.
    public func signIn(
        at authorizationURL: URL, loopbackURL: URL? = nil, scopes: [String] = [], parameters: [String: String] = [:],
        timeout: Duration = .seconds(120), open: @Sendable (URL) async throws -> Void
    ) async throws -> OAuthTokens {
        let listener = try RedirectListener(at: loopbackURL)
        do {
            let tokens = try await authorize(
                at: authorizationURL, redirectURL: listener.url, scopes: scopes, parameters: parameters
            ) { page in
                try await open(page)
                return try await listener.redirect(within: timeout)
            }
            listener.answer("You are signed in. This window can be closed.")
            return tokens
        } catch {
            listener.answer("Signing in has failed. The program that opened this window says why.")
            throw error
        }
    }

    private func authorize(
        at authorizationURL: URL, redirectURL: URL, scopes: [String], parameters: [String: String],
        browse: (URL) async throws -> URL
    ) async throws -> OAuthTokens {
        guard authorizationURL.isHTTP else {
            throw NetworkError(.encoding, "The page for signing in must have an http or https address.")
        }
        let state = Self.randomText()
        let verifier = Self.randomText()
        var items = parameters.merging([
            "response_type": "code", "client_id": id, "redirect_uri": redirectURL.absoluteString, "state": state,
            "code_challenge": Base64URL.encode(SHA256.digest(of: Array(verifier.utf8))),
            "code_challenge_method": "S256",
        ]) { $1 }
        if !scopes.isEmpty { items["scope"] = scopes.joined(separator: " ") }
        var page = NetworkRequest(url: authorizationURL)
        for (name, value) in items.sorted(by: <) { page[query: name] = value }

        let code = try Self.code(in: await browse(page.url), expecting: state)
        let grant = [
            "grant_type": "authorization_code", "code": code, "redirect_uri": redirectURL.absoluteString,
            "code_verifier": verifier,
        ]
        return try await tokens(for: grant, scopes: [], parameters: [:])
    }

    private static func code(in redirect: URL, expecting state: String) throws -> String {
        let answer = NetworkRequest(url: redirect)
        let error = answer[query: "error"]
        // Some servers leave the state out of a refusal. Believing a forged refusal gives nothing away.
        guard answer[query: "state"] == state || (error != nil && answer[query: "state"] == nil) else {
            throw NetworkError(
                .unauthorized, "The browser came back with another state than was sent, so its answer was not used.")
        }
        if let error {
            let explanation = answer[query: "error_description"].map { " (\($0.prefix(300)))" } ?? ""
            throw NetworkError(.unauthorized, "The sign-in was refused: \(error.prefix(80))\(explanation).")
        }
        guard let code = answer[query: "code"], !code.isEmpty else {
            throw NetworkError(.invalidResponse, "The browser came back without a code.")
        }
        return code
    }

    /// 256 bits from the system's secure generator.
    private static func randomText() -> String { Base64URL.encode((0..<32).map { _ in UInt8.random(in: 0...255) }) }
}
