/// A value in one of a description's files, which can follow references into the others.
struct Node: Sendable {
    let json: JSON
    /// The address of its file, as `DescriptionFiles` knows it.
    let document: String
    let files: DescriptionFiles

    /// A value that is in no file, and refers to none.
    static func standalone(_ json: JSON) -> Node { Node(json: json, document: "", files: DescriptionFiles(files: [:])) }

    subscript(key: String) -> Node { with(json[key]) }

    var elements: [Node] { json.elements.map(with) }
    var members: [(key: String, value: Node)] { json.members.map { ($0.key, with($0.value)) } }

    /// The text of a member, or an empty string.
    func text(_ key: String) -> String { json[key].scalarText ?? "" }

    func with(_ json: JSON) -> Node { Node(json: json, document: document, files: files) }

    /// Its `$ref`, if it has one.
    var reference: Reference? { json.value(forKey: "$ref")?.string.flatMap { files.reference($0, writtenIn: self) } }

    func target(of reference: Reference) -> Node? { files.node(at: reference) }

    /// The node and each one that its references lead to. It stops at one that is broken or that loops.
    var chain: [Node] {
        var chain = [self]
        var seen: Set<String> = []
        while let link = chain[chain.count - 1].reference, seen.insert(link.id).inserted, let next = target(of: link) {
            chain.append(next)
        }
        return chain
    }

    /// The end of its references.
    var resolved: Node { json["$ref"].exists ? files.end(ofReferencesFrom: self) : self }
}
