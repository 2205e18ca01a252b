/// The parsed files of one description, by absolute address.
final class Library: Sendable {
    private let files: [String: JSON]
    private let anchors: Deferred<[String: Node.Position]>

    init(files: [String: JSON]) {
        self.files = files
        anchors = Deferred { Self.anchors(in: files) }
    }

    func node(at reference: Reference) -> Node? {
        if !reference.isAnchor, let json = files[reference.document]?[path: reference.pointer] {
            return json.present.map { Node(json: $0, document: reference.document, library: self) }
        }
        if let (json, document) = anchors.value[reference.id] {
            return Node(json: json, document: document, library: self)
        }
        guard !reference.isAnchor, let (root, document) = anchors.value[reference.document + "#"] else { return nil }
        return root[path: reference.pointer].present.map { Node(json: $0, document: document, library: self) }
    }

    /// The schemas that name themselves with `$id` or `$anchor`, by the `id` of a reference to them.
    private static func anchors(in files: [String: JSON]) -> [String: Node.Position] {
        var found: [String: Node.Position] = [:]
        for (document, root) in files {
            var pending = [root]
            while let json = pending.popLast() {
                for (key, value) in json.members where key == "$id" || key == "$anchor" {
                    let link = value.string.flatMap { Reference(key == "$id" ? $0 : "#" + $0, in: document) }
                    if let link { found[link.id] = (json, document) }
                }
                pending += json.elements
                pending += json.members.lazy.map(\.value)
            }
        }
        return found
    }
}

extension Node {
    typealias Position = (json: JSON, document: String)
}
