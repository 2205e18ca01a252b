import ExplorerSession
import Libretto
import LibrettoPlumbing

/// An address in parts, with its escapes as they go on the wire.
struct AddressParts {
    /// One `name=value` of a query or a form.
    struct Pair {
        let written: String

        var writtenName: String { written.cut(at: "=").head }
        var name: String { PercentEncoding.unescapeExactly(writtenName, plusIsSpace: true) ?? writtenName }
        /// `nil` if there is no `=`, or if the value is not text.
        var value: String? {
            written.cut(at: "=").tail.flatMap { PercentEncoding.unescapeExactly($0, plusIsSpace: true) }
        }
    }

    /// The scheme, the host and the port.
    let origin: String
    let login: Authorization?
    let path: String
    let query: [Pair]

    init(_ url: URL) {
        let (location, query) = url.absoluteString.cut(at: "#").head.cut(at: "?")
        let (scheme, rest) = location.cut(at: "://")
        let (authority, path) = (rest ?? "").cut(at: "/")
        origin = scheme + "://" + (authority.pieces(between: "@").last ?? "")
        login = url.user(percentEncoded: false).map {
            .basic(username: $0, password: url.password(percentEncoded: false) ?? "")
        }
        self.path = path.map { "/" + $0 } ?? ""
        self.query = query.map(Self.pairs) ?? []
    }

    static func pairs(in text: String) -> [Pair] { text.pieces(between: "&").map(Pair.init) }
}
