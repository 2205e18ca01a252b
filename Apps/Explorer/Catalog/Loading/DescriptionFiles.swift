/// The parsed files of one description, by absolute address.
final class DescriptionFiles: Sendable {
    private typealias Anchored = (json: JSON, document: String)
    private let files: [String: JSON]
    private let anchors: Deferred<[String: Anchored]>

    init(files: [String: JSON]) {
        self.files = files
        anchors = Deferred { Self.anchors(in: files) }
    }

    func node(at reference: Reference) -> Node? {
        if !reference.isAnchor, let json = files[reference.document]?[path: reference.pointer] {
            return json.present.map { Node(json: $0, document: reference.document, files: self) }
        }
        if let (json, document) = anchors.value[reference.id] {
            return Node(json: json, document: document, files: self)
        }
        guard !reference.isAnchor, let (root, document) = anchors.value[reference.document + "#"] else { return nil }
        return root[path: reference.pointer].present.map { Node(json: $0, document: document, files: self) }
    }

    /// The schemas that name themselves with `$id` or `$anchor`, by the `id` of a reference to them.
    private static func anchors(in files: [String: JSON]) -> [String: Anchored] {
        var found: [String: Anchored] = [:]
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
