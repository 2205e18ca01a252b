import LibrettoPlumbing

/// The file that a mending's actions are added to. All that it has already stays as it is written, comments included.
public struct OverlayFile: Sendable {
    /// Where it is, or is to be.
    public let url: URL
    private var path: String { url.pathText(escaped: false) }

    /// The file need not exist.
    public init(path: String) { url = URL(filePath: path).absoluteURL }

    /// What it holds, or `nil` if it is missing or blank.
    /// - Throws: `CatalogError` if it holds anything but an overlay that can be added to.
    public func read() throws -> Overlay? {
        guard let text = try text() else { return nil }
        _ = try extended(text, by: [OverlayAction(.keep, at: JSONPath(steps: []))])
        return try Overlay(Data(text.utf8), from: url)
    }

    /// Throws if it could not be written, so that no call is made in vain.
    public func checkIsWritable() throws { _ = try AtomicFile(path: path) }

    /// Adds what makes the replies valid, after the actions that it has. The file is replaced only once it is whole.
    /// - Parameter isSecret: Whether a text of a reply, under a member's name, has to be kept out of the overlay.
    public func mend(
        _ catalog: Catalog, toFit replies: [SeenReply], isSecret: @escaping (_ text: String, _ name: String) -> Bool
    ) throws -> Mending {
        var start = catalog
        if !catalog.overlayFiles.contains(url.resolvedPath), let earlier = try read() {
            start = try catalog.applying(earlier)
        }
        var mending = try Mending(start, toFit: replies, isSecret: isSecret)
        guard !mending.actions.isEmpty else { return mending }
        let text = try text() ?? blank(titled: "Corrections to \(catalog.title)")
        try AtomicFile.write(Data(extended(text, by: mending.actions).utf8), to: path)
        mending.catalog.overlayFiles = (start.overlayFiles + [url.resolvedPath]).unique { $0 }
        return mending
    }

    private func text() throws -> String? {
        guard access(path, F_OK) == 0 else { return nil }
        let data = try LocalFile.read(url, limits: DescriptionLimits(), allowsPipes: false)
        let text = String(decoding: try DocumentText.utf8(data), as: UTF8.self)
        if text.trimmed.isEmpty { return nil }
        _ = try Overlay(data, from: url)
        return text
    }

    private func blank(titled title: String) -> String {
        let json: JSON = ["overlay": "1.1.0", "info": ["title": JSON(title), "version": "1.0.0"], "actions": []]
        let lines = url.pathExtension.lowercased() == "json" ? [json.text(indented: true)] : YAMLWriter.lines(of: json)
        return lines.joined(separator: "\n") + "\n"
    }

    /// The text is read back, so a layout that is not understood is refused, and never damaged.
    private func extended(_ text: String, by actions: [OverlayAction]) throws -> String {
        func parse(_ text: String) throws -> JSON {
            try DocumentText.parse(Data(text.utf8), limits: DescriptionLimits()).json
        }
        let old = try parse(text)
        let added = actions.map(\.json)
        let lineEnd = ["\r\n", "\n", "\r"].first(where: text.containsBytes) ?? "\n"
        let isJSON = DocumentText.opensLikeJSON(Data(text.utf8))
        let candidates =
            isJSON
            ? [Self.json(text, list: old["actions"], adding: added, lineEnd: lineEnd)]
            : [false, true].map { Self.yaml(text, adding: added, lineEnd: lineEnd, isAfterBlankLines: $0) }
        let wanted = try old.setting("actions", to: JSON(old["actions"].elements + added))
        if let new = candidates.first(where: { (try? parse($0)) == wanted }) { return new }
        let endsInsideText = !text.hasSuffix(lineEnd) && (try? parse(text + lineEnd)) != old
        let advice =
            endsInsideText
            ? "Its last line is in a block of text, which a line break would change. End the file with one."
            : "Write them as a list with a dash before each."
        throw CatalogError(.overlay, "\(path): Nothing can be added to its actions. \(advice)")
    }

    private static func json(_ text: String, list: JSON, adding actions: [JSON], lineEnd: String) -> String {
        let bytes = Array(text.utf8)
        let end = list.elements.last?.byteRange.upperBound ?? list.byteRange.lowerBound + 1
        let lines = actions.map { $0.text(indented: true) }.joined(separator: ",\n").pieces(between: "\n")
        let block = lines.map { lineEnd + "    " + $0 }.joined()
        let insertion = list.count == 0 ? block + lineEnd + "  " : "," + block
        return String(decoding: bytes[..<end] + insertion.utf8 + bytes[end...], as: UTF8.self)
    }

    /// - Parameter isAfterBlankLines: Whether blank lines belong to the last action, as they do after `|+`.
    private static func yaml(_ text: String, adding actions: [JSON], lineEnd: String, isAfterBlankLines: Bool) -> String
    {
        func indent(_ line: String) -> Int { line.utf8.prefix { $0 == UInt8(ascii: " ") }.count }
        func isContent(_ line: String) -> Bool { !line.trimmed.isEmpty && !line.trimmed.hasPrefix("#") }
        func isItem(_ line: String) -> Bool { line.trimmed == "-" || line.trimmed.hasPrefix("- ") }
        var lines = text.pieces(between: lineEnd)
        let keys = lines.indices.filter {
            ["actions", "\"actions\"", "'actions'"].contains(lines[$0].cut(at: ":").head.trimmed)
        }
        guard let key = keys.min(by: { indent(lines[$0]) < indent(lines[$1]) }) else { return text }
        let margin = indent(lines[key])
        if case (let head, let rest?) = lines[key].cut(at: " []") { lines[key] = head + rest }
        let block = lines[(key + 1)...].prefix { !isContent($0) || indent($0) > margin || isItem($0) }
        var last = block.lastIndex { isContent($0) || (indent($0) > margin && !$0.trimmed.isEmpty) } ?? key
        if isAfterBlankLines { last += lines[(last + 1)...].dropLast().prefix(while: \.trimmed.isEmpty).count }
        let padding = String(repeating: " ", count: block.first(where: isItem).map(indent) ?? margin + 2)
        let isAtEnd = last == lines.count - 1
        lines.insert(contentsOf: YAMLWriter.lines(of: JSON(actions)).map { padding + $0 }, at: last + 1)
        return lines.joined(separator: lineEnd) + (isAtEnd ? lineEnd : "")
    }
}
