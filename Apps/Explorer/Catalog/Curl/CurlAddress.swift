import LibrettoPlumbing

/// The URL of a curl command, as curl rewrites it. Its texts are typed `Template`s.
struct CurlAddress {
    /// Without its login.
    private(set) var text: String
    /// The user and the password that stood before the host.
    private(set) var login: String?

    init(_ written: String) throws {
        text = written
        let path = URLParts(written).path.pieces(between: "/")
        guard !path.contains("."), !path.contains("..") else {
            throw CallProblems("The URL's path has a . or a .. in it. Write the path that is meant.")
        }
        let (scheme, rest) = written.cut(at: "://")
        let authority = (rest ?? "").prefix { !"/?#".contains($0) }
        guard let rest, let sign = authority.lastIndex(of: "@") else { return }
        login = PercentEncoding.unescape(String(authority[..<sign]))
        text = scheme + "://" + rest[sign...].dropFirst()
    }

    /// An upload to a folder gets the file's name.
    mutating func addName(ofUpload file: String, environment: [String: String]) throws {
        let (location, query) = text.cut(at: "#").head.cut(at: "?")
        let filled = try Template(typed: location).filled(from: environment)
        let path = (filled.cut(at: "://").tail ?? filled).cut(at: "/").tail
        guard path?.isEmpty ?? true || filled.hasSuffix("/") else { return }
        let name = try Template(typed: file).filled(from: environment).split { $0 == "/" || $0 == "\\" }.last ?? ""
        text = location + (path == nil ? "/" : "") + PercentEncoding.strict.escape(String(name))
        text += query.map { "?" + $0 } ?? ""
    }

    /// A URL or an upload's path without the backslashes before its brackets. Throws for `{a,b}` and `[1-9]`.
    static func withoutPatterns(_ text: String) throws -> String {
        try Template(typed: text).mappingText { literal in
            let brackets = ["{", "}", "[", "]"]
            let bare = brackets.reduce(literal) { $0.replacingScalars("\\" + $1, with: "") }
            let hasRange = bare.pieces(between: "[").dropFirst().contains { $0.cut(at: "]").head.contains("-") }
            guard !bare.contains("{"), !hasRange else {
                throw CallProblems("curl reads {…} and […-…] as patterns. Put in one value, or add -g to send them.")
            }
            return brackets.reduce(literal) { $0.replacingScalars("\\" + $1, with: $1) }
        }.typedText
    }
}
