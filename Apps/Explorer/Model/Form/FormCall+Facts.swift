import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

extension FormCall {
    private static let shownBytes: Int = 32 << 10

    /// For a confirmation: the profile, and the body as it will be sent but for its secrets.
    var factLines: [Line] {
        let lines: [Line] = session.profile.map { [.fact("Profile", $0.stored.name, margin: 8)] } ?? []
        guard let body = call.request.body else {
            let messages = call.socket?.messages.prefix(100).map { call.secrets.marking(message: $0).masked } ?? []
            return lines + messages.map { .fact("Message", $0.truncated(to: 2000), margin: 8) }
        }
        let facts = [body.length.map(ByteSize.rounded), call.request.headers.mediaType].compactMap { $0 }
        return lines + [.fact("Body", call.secrets.masking(facts.joined(separator: ", ")), margin: 8)] + bodyLines
    }

    private var bodyLines: [Line] {
        switch call.marked().body {
        case .parts(let parts):
            return parts.map {
                .fact($0.name.masked, ($0.isFile ? "the file " : "") + $0.content.masked.truncated(to: 2000))
            }
        case .file(let path): return [.fact("File", path.masked, margin: 8)]
        case .bytes(let content) where content.isText:
            let shown = content.masked
            if call.graphQL != nil, let json = try? JSON(parsing: shown), shown.utf8.count <= Self.shownBytes {
                let values =
                    json["variables"].exists ? json["variables"].text(indented: true).pieces(between: "\n") : []
                return values.map { .json($0) } + (json["query"].string ?? "").pieces(between: "\n").map { Line($0) }
            }
            let start = String(decoding: shown.utf8.prefix(Self.shownBytes), as: UTF8.self)
            let isJSON = JSONTokens.opensContainer(content.data)
            let lines = start.pieces(between: "\n").map { isJSON ? .json($0) : Line($0) }
            return lines + (shown.utf8.count > Self.shownBytes ? [Line("The rest is not shown.", .warning)] : [])
        case .bytes, .stream, nil: return []
        }
    }
}
