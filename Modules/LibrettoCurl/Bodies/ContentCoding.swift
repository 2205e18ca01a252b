import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// A compression that the engine undoes.
enum ContentCoding {
    case gzip, deflate

    private static let maxLayers: Int = 4
    /// Words that servers put in `Content-Encoding` over a plain body, beside the names of character sets.
    private static let plainWords: Set<String> = [
        "", "identity", "none", "null", "binary", "7bit", "8bit", "text", "plain", "chunked", "aws-chunked",
    ]
    private static let charsetPrefixes: [String] = ["utf", "iso-8859", "windows-", "ascii", "us-ascii", "latin"]

    /// The codings to undo, outermost first. Throws for one that the engine cannot undo and nobody asked for.
    static func layers(of response: NetworkResponse, to request: NetworkRequest) throws -> [ContentCoding] {
        guard ![204, 206, 304].contains(response.status), request.method != .head,
            response.headers["Content-Length"] != "0"
        else { return [] }
        let names = words(in: response.headers["Content-Encoding"]).filter { name in
            !plainWords.contains(name) && !charsetPrefixes.contains(where: name.hasPrefix)
        }
        let unknown = names.filter { ContentCoding(name: $0) == nil }
        if unknown.isEmpty {
            guard names.count <= maxLayers else {
                throw NetworkError(.invalidResponse, "The body is compressed more than \(maxLayers) times over.")
            }
            return names.reversed().compactMap(ContentCoding.init)
        }
        let accepted = words(in: request.headers["Accept-Encoding"])
        guard let name = unknown.first(where: { !accepted.contains($0) }), !accepted.contains("*") else { return [] }
        throw NetworkError(
            .invalidResponse,
            "The body is compressed with \(name.prefix(40)), which was not asked for. "
                + "Name it in Accept-Encoding to get the bytes as they are.")
    }

    private init?(name: String) {
        switch name {
        case "gzip", "x-gzip": self = .gzip
        case "deflate": self = .deflate
        default: return nil
        }
    }

    private static func words(in header: String?) -> [String] {
        (header ?? "").pieces(between: ",").map { $0.cut(at: ";").head.trimmed.lowercased() }
    }
}
