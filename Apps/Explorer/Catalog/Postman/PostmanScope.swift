import LibrettoPlumbing

/// What a Postman request inherits from its folders and its collection.
struct PostmanScope: Sendable {
    let title: String
    /// Where the collection's file is.
    let directory: URL?
    var folder: String?
    /// Whether any script of the collection may set a variable.
    var hasSetters: Bool = false
    private(set) var scripts: RequestScripts = RequestScripts()
    /// Postman's `protocolProfileBehavior`.
    private(set) var settings: [String: JSON] = [:]
    let environment: TemplateVariables
    private(set) var own: TemplateVariables = TemplateVariables()
    private var auth: JSON = .missing

    init(title: String, directory: URL?, environment: TemplateVariables) {
        self.title = title
        self.directory = directory
        self.environment = environment
    }

    var variables: TemplateVariables { own.overridden(by: environment) }

    func entering(_ item: JSON) -> PostmanScope {
        var scope = self
        scope.own = own.overridden(by: TemplateVariables(postman: item["variable"]))
        if let type = item["auth"]["type"].string, type != "inherit" { scope.auth = item["auth"] }
        for (key, value) in item["protocolProfileBehavior"].members { scope.settings[key] = value }
        return scope
    }

    /// - Parameter owner: Such as ` of the collection`. It is empty for a request's own.
    mutating func addScripts(of item: JSON, owner: String) {
        let misplaced = [
            item["events"], item["request"]["event"], item["event"].kind == .array ? .missing : item["event"],
        ]
        if misplaced.contains(where: { $0.count > 0 }) {
            scripts.after.append(
                Self.failing("Its events are not where Postman keeps them, so they are not run.", owner))
        }
        for event in item["event"].elements where !event["disabled"].isTrue {
            let isBefore = event["listen"].string == "prerequest"
            let source = event["script"]
            let code = (source["exec"].present ?? source).texts.joined(separator: "\n")
            var script = Script(code, at: .collection((isBefore ? "pre-request script" : "test script") + owner))
            if source["src"].present != nil, code.isEmpty {
                script = Self.failing("It is kept at another address, and is not fetched.", owner)
            } else if script.hasCode, !isBefore, event["listen"].string != "test" {
                script = Self.failing("It listens for neither prerequest nor test, so it is not run.", owner)
            }
            guard script.hasCode else { continue }
            if isBefore { scripts.before.append(script) } else { scripts.after.append(script) }
        }
    }

    /// What stands for a script that cannot be run, since that may hold a check.
    private static func failing(_ reason: String, _ owner: String) -> Script {
        Script("throw new Error(\(JSON(reason).text()))", at: .collection("script" + owner))
    }

    /// The request's scheme.
    var scheme: SecurityScheme? {
        guard let type = auth["type"].string, type != "noauth" else { return nil }
        switch type {
        case "bearer": return scheme(named: type, .bearer)
        case "oauth2": return scheme(named: type, tokenKind)
        case "basic": return scheme(named: type, .basic)
        case "awsv4": return scheme(named: type, .aws)
        case "apikey":
            let name = setting("key").map(variables.showing) ?? "X-API-Key"
            return scheme(named: name, .apiKey(name: name, place: setting("in") == "query" ? .query : .header))
        default: return scheme(named: type, .unsupported(type))
        }
    }

    /// The template of the scheme's secret, if one is saved.
    var secret: String? {
        let text: String? =
            switch auth["type"].string {
            case "bearer": setting("token")
            case "oauth2": setting("accessToken")
            case "apikey": setting("value")
            case "basic": (setting("username") ?? "") + ":" + (setting("password") ?? "")
            case "awsv4": awsLogin
            default: nil
            }
        guard let text = text?.trimmed, !["", ":"].contains(text) else { return nil }
        // Generated collections have stand-ins such as `<Bearer Token>`.
        return text.hasPrefix("<") && text.hasSuffix(">") ? nil : text
    }

    func scheme(named name: String, _ kind: SecurityScheme.Kind) -> SecurityScheme {
        SecurityScheme(name: name, kind: kind, catalogTitle: title)
    }

    /// The region and the service have Postman's defaults.
    private var awsLogin: String? {
        let value = { (key: String) in setting(key).flatMap { $0.trimmed.isEmpty ? nil : $0.trimmed } }
        guard let id = value("accessKey"), let secret = value("secretKey") else { return nil }
        return "\(id) \(secret) token:\(value("sessionToken") ?? "") region:\(value("region") ?? "us-east-1") "
            + "service:\(value("service") ?? "execute-api")"
    }

    private var tokenKind: SecurityScheme.Kind {
        if setting("addTokenTo") == "queryParams" { return .apiKey(name: "access_token", place: .query) }
        switch setting("headerPrefix").map(variables.showing)?.trimmed ?? "Bearer" {
        case "Bearer": return .bearer
        case "": return .apiKey(name: "Authorization", place: .header)
        case let prefix: return .authorization(prefix: prefix)
        }
    }

    /// Postman 2.1 lists the settings as keys and values, and 2.0 has them as an object.
    private func setting(_ key: String) -> String? {
        let all = auth[auth["type"].string ?? ""]
        return (all.elements.first { $0["key"].string == key }?["value"] ?? all[key]).scalarText
    }
}
