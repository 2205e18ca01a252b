/// Signing in, and the calls that need a token or a key.
enum AccountEndpoints {
    static let token: String = "demo-token"

    static var tag: Tag {
        let login = ObjectSchema(
            "Login",
            always: [
                SchemaField("username", .text(), example: "demo"),
                SchemaField("password", .text(format: "password"), example: "demo"),
            ])
        let session = ObjectSchema(
            "Session", always: [SchemaField("access_token", .text()), SchemaField("token_type", .text())])
        let account = ObjectSchema(
            "Account",
            always: [
                SchemaField("username", .text()), SchemaField("plan", .text()), SchemaField("scopes", .list(.text())),
            ])
        let usage = ObjectSchema(
            "Usage", always: [SchemaField("plan", .text()), SchemaField("daily_quota", .integer())])
        return Tag(
            name: "Account", about: "Signing in, with a token or a key.",
            endpoints: [
                DemoEndpoint(
                    method: "POST", path: "/login", id: "login", summary: "Sign in and get a token",
                    about: "The username and the password are both demo.", body: .model(login),
                    bodyTypes: ["application/json", "application/x-www-form-urlencoded"], returns: .model(session),
                    failures: [401, 422]
                ) { call in
                    guard call["username"].string == "demo", call["password"].string == "demo" else {
                        throw DemoResponse.unauthorized("The username or the password is wrong. Both are demo.")
                    }
                    return DemoResponse.json(["access_token": .string(token), "token_type": "Bearer"])
                        .adding("Cache-Control", "no-store")
                },
                DemoEndpoint(
                    method: "GET", path: "/account", id: "getAccount", summary: "Show the account (needs a token)",
                    about: "The token is demo-token, as POST /login gives it.", security: .bearerAuth,
                    returns: .model(account), failures: [401]
                ) { _ in
                    .json(["username": "demo", "plan": "observer", "scopes": ["stations:write", "readings:read"]])
                },
                DemoEndpoint(
                    method: "GET", path: "/usage", id: "getUsage", summary: "Show the quota (needs a key)",
                    about: "The key is demo-key.", security: .apiKey, returns: .model(usage), failures: [401]
                ) { _ in .json(["plan": "observer", "daily_quota": 10_000]) },
            ])
    }
}

extension DemoEndpoint.Scheme {
    func check(_ request: DemoRequest) throws {
        switch self {
        case .bearerAuth:
            let words = (request[header: "authorization"] ?? "").split(separator: " ")
            guard words.count == 2, words[0].lowercased() == "bearer", words[1] == AccountEndpoints.token else {
                throw DemoResponse.unauthorized("This needs a bearer token. POST /login gives one.")
            }
        case .apiKey:
            guard request[header: "x-api-key"] == "demo-key" else {
                throw DemoResponse.failure(401, "This needs a valid X-API-Key header.")
            }
        }
    }
}
