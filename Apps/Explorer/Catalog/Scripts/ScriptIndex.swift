import LibrettoPlumbing

/// Which requests of a collection or a `.http` file set which variables in their scripts.
public struct ScriptIndex: Sendable {
    private static let wordsOfSignIn: [String] = ["login", "logon", "signin", "token", "auth", "session"]
    private static let wordsOfOthers: [String] = [
        "regist", "signup", "refresh", "logout", "signout", "revoke", "reset",
    ]

    /// Those whose scripts on a reply spell the name out.
    private var setters: [String: [Endpoint]] = [:]

    /// An index of nothing.
    public init() {}

    init(_ endpoints: [Endpoint]) {
        for endpoint in endpoints {
            for name in Set(endpoint.scripts.after.flatMap(\.mentions.set.names)) {
                setters[name, default: []].append(endpoint)
            }
        }
    }

    /// The requests that set the variable from their replies.
    func requests(setting name: String) -> [Endpoint] { setters[name] ?? [] }

    /// The one request that signs in and sets the variable. No other is sent unasked, since it may create or change
    /// something, and among several only the user knows who is meant.
    func signIn(setting name: String) -> Endpoint? {
        let found = requests(setting: name).filter(Self.isSignIn)
        return found.count == 1 ? found[0] : nil
    }

    /// Whether its name or the end of its path says so.
    static func isSignIn(_ endpoint: Endpoint) -> Bool {
        let lastSegment = endpoint.path.split(separator: "/").last.map(String.init) ?? ""
        let texts = [endpoint.operationID ?? "", lastSegment].map { $0.bareWord.replacingScalars("author", with: "") }
        let has = { (word: String) in texts.contains { $0.containsBytes(of: word) } }
        return [.get, .post].contains(endpoint.method) && wordsOfSignIn.contains(where: has)
            && !wordsOfOthers.contains(where: has)
    }
}
