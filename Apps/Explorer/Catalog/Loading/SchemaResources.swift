import LibrettoPlumbing

/// The names that a description's files give themselves with `$self`, and its schemas with `$id` and anchors.
struct SchemaResources: Sendable {
    typealias Place = (json: JSON, document: String)

    /// By the `id` of a reference to each.
    private(set) var places: [String: Place] = [:]
    /// For each object under an `$id`, by its identity: the address that its references are relative to.
    private(set) var bases: [Int: String] = [:]
    /// By their base, and then by name.
    private(set) var dynamicAnchors: [String: [String: Place]] = [:]
    /// Each `$ref` under an `$id`.
    private(set) var scopedReferences: [(text: String, base: String)] = []

    init(files: [String: JSON]) {
        for (document, root) in files {
            for name in root["$self"].texts.flatMap({ [$0, String($0.split(separator: "/").last ?? "")] }) {
                if let link = Reference(name, in: document) { places[link.id] = (root, document) }
            }
            if ["$id", "$anchor", "$dynamicAnchor"].contains(where: root.mentions) { walk(root, in: document) }
        }
    }

    private mutating func walk(_ root: JSON, in document: String) {
        var pending = [(json: root, base: document, keysAreNames: false)]
        while let (json, outer, keysAreNames) = pending.popLast() {
            let base = keysAreNames ? outer : register(json, under: outer, in: document)
            pending += json.elements.filter { $0.count > 0 }.map { ($0, base, false) }
            for (key, value) in json.members where value.count > 0 {
                guard keysAreNames || !ReferenceScan.isData(key, value) else { continue }
                pending.append((value, base, !keysAreNames && ReferenceScan.namedMaps.contains(key)))
            }
        }
    }

    /// Gives the object's own base.
    private mutating func register(_ json: JSON, under outer: String, in document: String) -> String {
        var base = outer
        if let link = json.value(forKey: "$id")?.string.flatMap({ Reference($0, in: outer) }) {
            places[link.id] = (json, document)
            base = link.document
        }
        for key in ["$anchor", "$dynamicAnchor"] {
            guard let name = json.value(forKey: key)?.string else { continue }
            places[base + "#" + name] = (json, document)
            // Authors also refer to it as if there were no `$id` between it and its file.
            if places[document + "#" + name] == nil { places[document + "#" + name] = (json, document) }
            if key == "$dynamicAnchor" { dynamicAnchors[base, default: [:]][name] = (json, document) }
        }
        guard base != document else { return base }
        bases[json.identity] = base
        for key in ReferenceScan.referenceKeys {
            if let text = json.value(forKey: key)?.string { scopedReferences.append((text, base)) }
        }
        return base
    }
}
