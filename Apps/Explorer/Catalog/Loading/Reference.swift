import LibrettoPlumbing

/// Where a `$ref` points.
struct Reference: Sendable {
    /// The absolute address of the file.
    let document: String
    /// A JSON Pointer, the name of an anchor, or nothing for the whole file.
    let fragment: String

    init?(_ text: String, in document: String) {
        let (file, fragment) = text.cut(at: "#")
        self.fragment = fragment?.unescaped ?? ""
        guard !file.isEmpty else {
            self.document = document
            return
        }
        guard let url = URL(address: file, relativeTo: URL(string: document)) else { return nil }
        self.document = url.absoluteString
    }

    var id: String { document + "#" + fragment }
    var isAnchor: Bool { !fragment.isEmpty && fragment.utf8.first != UInt8(ascii: "/") }
    var pointer: JSONPath { JSONPath(fragment == "/" ? "" : fragment) }

    /// The last step of the pointer, or else the file's name without its extension.
    var name: String {
        if isAnchor { return fragment }
        return pointer.components.last ?? URL(string: document)?.deletingPathExtension().lastPathComponent ?? ""
    }
}
