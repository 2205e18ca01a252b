import Libretto

/// An address in parts, with its escapes as they go on the wire.
struct Address {
    /// One `name=value` of a query or a form.
    struct Pair {
        let written: String

        var writtenName: String { written.divided(at: "=").head }
        var name: String { writtenName.unescaped() ?? writtenName }
        /// `nil` if there is no `=`, or if the value is not text.
        var value: String? { written.divided(at: "=").tail?.unescaped() }
    }

    /// The scheme, the host and the port.
    let origin: String
    let login: (username: String, password: String)?
    let path: String
    let query: [Pair]

    init(_ url: URL) {
        let (location, query) = url.absoluteString.divided(at: "#").head.divided(at: "?")
        let (scheme, rest) = location.divided(at: "://")
        let (authority, path) = (rest ?? "").divided(at: "/")
        origin = scheme + "://" + (authority.pieces(between: "@").last ?? "")
        login = url.user(percentEncoded: false).map { ($0, url.password(percentEncoded: false) ?? "") }
        self.path = path.map { "/" + $0 } ?? ""
        self.query = query.map(Self.pairs) ?? []
    }

    static func pairs(in text: String) -> [Pair] { text.pieces(between: "&").map(Pair.init) }
}
