import LibrettoPlumbing

/// The parsed files of one description, by absolute address. It remembers what many schemas would each work out.
final class DescriptionFiles: Sendable {
    typealias Anchored = SchemaResources.Place

    /// Whether a `$ref` replaces the schema that holds it, as it does before OpenAPI 3.1.
    let referencesStandAlone: Bool
    private let files: [String: JSON]
    private let resources: Deferred<SchemaResources>
    private let index: Lock<PointerIndex> = Lock(PointerIndex())
    /// Where the references from each one end. A `Node` would keep this object alive for ever.
    private let ends: Lock<[String: Anchored]> = Lock([:])
    private let alternatives: Lock<[String: SchemaAlternatives]> = Lock([:])

    init(files: [String: JSON], referencesStandAlone: Bool = false) {
        self.files = files
        self.referencesStandAlone = referencesStandAlone
        resources = Deferred { SchemaResources(files: files) }
    }

    /// The end of the references that start at `node`: one that has none, or whose own is broken or loops.
    func end(ofReferencesFrom node: Node) -> Node {
        var end = node
        var passed: Set<String> = []
        while let link = end.reference, !passed.contains(link.id), let next = self.node(at: link) {
            if let (json, document) = ends.withLock({ $0[link.id] }) {
                end = Node(json: json, document: document, files: self)
                break
            }
            passed.insert(link.id)
            end = next
        }
        ends.withLock { ends in
            for id in passed { ends[id] = (end.json, end.document) }
        }
        return end
    }

    /// The alternatives of the schema at `reference`, which each of its subtypes asks for.
    func alternatives(of node: Node, at reference: Reference?) -> SchemaAlternatives {
        guard let id = reference?.id else { return SchemaAlternatives(of: node) }
        if let known = alternatives.withLock({ $0[id] }) { return known }
        let found = SchemaAlternatives(of: node)
        alternatives.withLock { $0[id] = found }
        return found
    }

    func node(at reference: Reference) -> Node? {
        if !reference.isAnchor, let file = files[reference.document] {
            let json = index.withLock { $0.value(at: reference, in: file) }
            return json.present.map { Node(json: $0, document: reference.document, files: self) }
        }
        if let (json, document) = resources.value.places[reference.id] {
            return Node(json: json, document: document, files: self)
        }
        guard !reference.isAnchor, let (root, document) = resources.value.places[reference.document + "#"] else {
            return nil
        }
        return root[path: reference.pointer].present.map { Node(json: $0, document: document, files: self) }
    }

    /// Where `text` points, relative to the nearest `$id`. Many authors overlook their `$id`, so a reference that leads
    /// nowhere from there is relative to its file.
    func reference(_ text: String, writtenIn holder: Node) -> Reference? {
        let plain = Reference(text, in: holder.document)
        guard let base = resources.value.bases[holder.json.identity], let scoped = Reference(text, in: base),
            let target = node(at: scoped), target.json.identity != plain.flatMap(node)?.json.identity
        else { return plain }
        return scoped
    }

    /// The texts of the references that lead somewhere from an `$id`.
    var scopedReferences: Set<String> {
        Set(resources.value.scopedReferences.filter { Reference($0, in: $1).flatMap(node) != nil }.map(\.text))
    }

    /// The address of the resource that a schema is in, and the `$dynamicAnchor`s of that resource.
    func dynamicAnchors(around node: Node) -> (base: String, anchors: [String: Anchored])? {
        let resources = resources.value
        let base = resources.bases[node.json.identity] ?? node.document
        return resources.dynamicAnchors[base].map { (base, $0) }
    }

    /// The same files, with other contents for one.
    func replacing(_ document: String, with json: JSON) -> Node {
        let changed = DescriptionFiles(
            files: files.merging([document: json]) { $1 }, referencesStandAlone: referencesStandAlone)
        return Node(json: json, document: document, files: changed)
    }
}
