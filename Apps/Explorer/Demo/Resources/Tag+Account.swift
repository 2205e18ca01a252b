private let token: String = "demo-token"

extension Tag {
    static var account: Tag {
        let login = Model(
            "Login",
            always: [
                Field("username", .text(), example: "demo"),
                Field("password", .text(format: "password"), example: "demo"),
            ])
        let session = Model("Session", always: [Field("access_token", .text()), Field("token_type", .text())])
        let account = Model(
            "Account", always: [Field("username", .text()), Field("plan", .text()), Field("scopes", .list(.text()))])
        let usage = Model("Usage", always: [Field("plan", .text()), Field("daily_quota", .integer())])
        return Tag(
            name: "Account", about: "Signing in, with a token or a key.",
            endpoints: [
                Endpoint(
                    method: "POST", path: "/login", id: "login", summary: "Sign in and get a token",
                    about: "The username and the password are both demo.", body: .model(login),
                    bodyTypes: ["application/json", "application/x-www-form-urlencoded"], returns: .model(session),
                    failures: [401, 422]
                ) { call in
                    guard call["username"].string == "demo", call["password"].string == "demo" else {
                        throw Reply.unauthorized("The username or the password is wrong. Both are demo.")
                    }
                    return Reply.json(["access_token": .string(token), "token_type": "Bearer"])
                        .adding("Cache-Control", "no-store")
                },
                Endpoint(
                    method: "GET", path: "/account", id: "getAccount", summary: "Show the account (needs a token)",
                    about: "The token is demo-token, as POST /login gives it.", security: .bearerAuth,
                    returns: .model(account), failures: [401]
                ) { _ in
                    .json(["username": "demo", "plan": "observer", "scopes": ["stations:write", "readings:read"]])
                },
                Endpoint(
                    method: "GET", path: "/usage", id: "getUsage", summary: "Show the quota (needs a key)",
                    about: "The key is demo-key.", security: .apiKey, returns: .model(usage), failures: [401]
                ) { _ in .json(["plan": "observer", "daily_quota": 10_000]) },
            ])
    }
}

extension Endpoint.Scheme {
    func check(_ request: Request) throws {
        switch self {
        case .bearerAuth:
            let words = (request[header: "authorization"] ?? "").split(separator: " ")
            guard words.count == 2, words[0].lowercased() == "bearer", words[1] == token else {
                throw Reply.unauthorized("This needs a bearer token. POST /login gives one.")
            }
        case .apiKey:
            guard request[header: "x-api-key"] == "demo-key" else {
                throw Reply.failure(401, "This needs a valid X-API-Key header.")
            }
        }
    }
}
