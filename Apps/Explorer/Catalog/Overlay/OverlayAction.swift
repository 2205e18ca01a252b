import LibrettoPlumbing

/// One change of an overlay, and the values that it is made to.
struct OverlayAction: Sendable {
    enum Change: Sendable {
        case update(JSON)
        /// An update with the one value that the path selects.
        case copy(JSONPath)
        case remove
        /// The action says `remove: false`, and nothing else.
        case keep
    }

    private static let fields: [String] = ["target", "description", "update", "copy", "remove"]

    let target: JSONPath
    let change: Change
    var remark: String?

    init(_ change: Change, at target: JSONPath) {
        self.target = target
        self.change = change
    }

    init(_ json: JSON, isStrict: Bool) throws {
        func path(_ key: String) throws -> JSONPath {
            guard let text = json[key].string else { throw CatalogError(.overlay, "It needs a path as its \(key).") }
            do { return try JSONPath(query: text.trimmed, isStrict: isStrict) } catch {
                throw CatalogError(.overlay, "Its \(key) is \(text.prefix(200)). \(error)")
            }
        }
        if let unknown = json.keys.first(where: { !Self.fields.contains($0) && !$0.hasPrefix("x-") }) {
            throw CatalogError(.overlay, "It has \"\(unknown)\", where an action has \(Self.fields.listed()).")
        }
        target = try path("target")
        remark = json["description"].string
        guard json["remove"].present == nil || json["remove"].kind == .bool else {
            throw CatalogError(.overlay, "Its remove has to be true or false.")
        }
        switch (json["remove"].bool, json["update"].exists, json["copy"].exists) {
        case (true, _, _): change = .remove
        case (_, true, true): throw CatalogError(.overlay, "It has both update and copy, which cancel each other.")
        case (_, true, false): change = .update(json["update"])
        case (_, false, true): change = .copy(try path("copy"))
        case (false, false, false): change = .keep
        default: throw CatalogError(.overlay, "It needs update, copy or remove.")
        }
    }

    /// As an overlay has it.
    var json: JSON {
        let field: (key: String, value: JSON) =
            switch change {
            case .update(let value): ("update", value)
            case .copy(let source): ("copy", JSON(source.query))
            case .remove: ("remove", true)
            case .keep: ("remove", false)
            }
        return JSON(members: [
            ("target", JSON(target.query)), ("description", remark.map { JSON($0) } ?? .missing), field,
        ])
    }
}
