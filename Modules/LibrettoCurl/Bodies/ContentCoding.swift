import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// A compression that the engine undoes.
enum ContentCoding {
    case gzip, deflate

    /// The coding to undo, or `nil` if the body is handed over as it came. Throws for one that nobody asked for.
    init?(of response: NetworkResponse, to request: NetworkRequest) throws {
        guard ![204, 206, 304].contains(response.status), request.method != .head else { return nil }
        // Servers also put words such as "none" and "utf-8" here, over a plain body.
        let known = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress", "x-compress"]
        let names = (response.headers["Content-Encoding"] ?? "").pieces(between: ",").map { $0.trimmed.lowercased() }
            .filter(known.contains)
        switch names {
        case []: return nil
        case ["gzip"], ["x-gzip"]: self = .gzip
        case ["deflate"]: self = .deflate
        default:
            let accepted = request.headers["Accept-Encoding"]?.lowercased() ?? ""
            if names.count == 1, accepted.contains(names[0]) { return nil }
            let list = names.joined(separator: " and ")
            throw NetworkError(.invalidResponse, "The body is compressed with \(list), which was not asked for.")
        }
    }
}
