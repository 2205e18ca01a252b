/// What a Postman request inherits from its folders and its collection.
struct PostmanScope {
    let title: String
    var folder: String?
    private var variables: [String: String] = [:]
    private var auth: JSON = .missing

    init(title: String) { self.title = title }

    func entering(_ item: JSON) -> PostmanScope {
        var scope = self
        for variable in item["variable"].elements where !variable["disabled"].isTrue {
            guard let name = variable["key"].scalarText ?? variable["id"].scalarText else { continue }
            if let value = variable["value"].scalarText, !value.isEmpty { scope.variables[name] = value }
        }
        if let type = item["auth"]["type"].string, type != "inherit" { scope.auth = item["auth"] }
        return scope
    }

    /// A variable's value, with the variables in it filled in.
    func value(of name: String) -> String? {
        var budget = 100
        return value(of: name, budget: &budget)
    }

    /// `text` with each variable that has a value filled in.
    func filling(_ text: String) -> String { PlaceholderText(text, braces: 2).filled(value) }

    /// The budget ends variables that hold themselves, and those that double at each step.
    private func value(of name: String, budget: inout Int) -> String? {
        guard let text = variables[name], budget > 0 else { return nil }
        budget -= 1
        return PlaceholderText(text, braces: 2).filled { value(of: $0, budget: &budget) }
    }

    /// The request's scheme. Secrets that the collection itself holds are not used.
    var scheme: SecurityScheme? {
        guard let type = auth["type"].string, type != "noauth" else { return nil }
        func setting(_ key: String) -> String? {
            // Postman 2.1 lists the settings as keys and values, and 2.0 has them as an object.
            let listed = auth[type].elements.first { $0["key"].string == key }
            let value = listed?["value"] ?? auth[type][key]
            return value.scalarText.map(filling)
        }
        switch type {
        case "bearer", "oauth2": return scheme(named: type, .bearer)
        case "basic": return scheme(named: type, .basic)
        case "apikey":
            let name = setting("key") ?? "X-API-Key"
            return scheme(named: name, .apiKey(name: name, place: setting("in") == "query" ? .query : .header))
        default: return scheme(named: type, .unsupported(type))
        }
    }

    func scheme(named name: String, _ kind: SecurityScheme.Kind) -> SecurityScheme {
        SecurityScheme(name: name, kind: kind, catalogTitle: title)
    }
}
