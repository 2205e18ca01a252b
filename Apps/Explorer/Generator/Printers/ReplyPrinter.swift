/// Writes a route's `Success` or `Failure`.
struct ReplyPrinter {
    let cases: [ReplyCase]
    let speller: TypeSpeller

    /// It is empty if there are no cases.
    func declaration(named name: String, adopting protocolName: String, docs: String) -> [String] {
        guard !cases.isEmpty else { return [] }
        let described = cases.flatMap { item in
            let payload = item.shape.map { "(\(speller.spelling(of: $0)))" } ?? ""
            return item.docs.documentation + ["case \(item.name)\(payload)"]
        }
        let unknown = ["/// A reply that is not as described.", "case unknown(status: Int, body: Data)"]
        // Structs in the enum's own memory would be slow to compile.
        let head = "public nonisolated indirect enum \(name): \(protocolName)"
        return docs.comment() + .block(head, [described + unknown, initializer])
    }

    private var initializer: [String] {
        // A code comes before its range, and a media type before its status's usual body.
        func rank(_ item: ReplyCase) -> (Int, Int, Int) {
            (item.status.codes.count, item.status.codes.lowerBound, item.mediaType == nil ? 1 : 0)
        }
        let lines = cases.sorted { rank($0) < rank($1) }.map { item in
            let value = item.shape.map { "(try \(Self.reading($0)))" } ?? ""
            return "case \(pattern(of: item)): self = .\(item.name)\(value)"
        }
        return .block(
            "public init?(described response: NetworkResponse) throws",
            [["switch response.status {"] + lines + ["default: return nil", "}"]])
    }

    private func pattern(of item: ReplyCase) -> String {
        let range = item.status.codes
        var patterns = [item.status.code.map(String.init) ?? "\(range.lowerBound)..<\(range.upperBound)"]
        // Many servers answer 200 where their description has only 201.
        if item.status.code == 201, !cases.contains(where: { $0.status.codes.contains(200) }) { patterns.append("200") }
        let condition = item.mediaType.map { " where response.hasMediaType(\($0.literal))" } ?? ""
        return patterns.map { $0 + condition }.joined(separator: ", ")
    }

    private static func reading(_ shape: Shape) -> String {
        shape.unwrapped == .quotedString ? "response.decode(JSON.self).get()" : "response.decode()"
    }
}
