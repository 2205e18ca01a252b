import LibrettoPlumbing

/// A string of a schema. Most of a large schema is documentation, so it is decoded only when it is shown.
enum GraphQLString: Sendable {
    case absent
    /// Without its quotes.
    case quoted(ArraySlice<UInt8>)
    case block(ArraySlice<UInt8>)
    case introspected(JSON)

    var text: String {
        switch self {
        case .absent: ""
        case .quoted(let bytes): String(decoding: bytes, as: UTF8.self).unescapedFromJSON
        case .block(let bytes): Self.unindented(String(decoding: bytes, as: UTF8.self))
        case .introspected(let json): json.string ?? ""
        }
    }

    /// Without the margin that its lines share, and without empty lines at its ends.
    private static func unindented(_ text: String) -> String {
        let lines = text.replacingScalars("\\\"\"\"", with: "\"\"\"").replacingScalars("\r\n", with: "\n")
            .replacingScalars("\r", with: "\n").pieces(between: "\n")
        let margins = lines.dropFirst().filter { !$0.trimmed.isEmpty }.map { line in
            line.utf8.prefix { $0 == 0x20 || $0 == 0x09 }.count
        }
        let margin = margins.min() ?? 0
        let rest = lines.dropFirst().map { String(decoding: $0.utf8.dropFirst(margin), as: UTF8.self) }
        var kept = ([lines[0]] + rest).drop { $0.trimmed.isEmpty }
        while kept.last?.trimmed.isEmpty ?? false { kept.removeLast() }
        return kept.joined(separator: "\n")
    }
}
