import LibrettoPlumbing

/// An OpenAPI Overlay, 1.0 or 1.1: changes that are made to a description before it is read.
public struct Overlay: Sendable {
    /// Its file, unless it was made in memory.
    public let location: URL?
    let actions: [OverlayAction]

    /// Reads a file of JSON or YAML.
    /// - Throws: `CatalogError`, which names the file and the action at fault.
    public init(contentsOf url: URL) throws {
        try self.init(LocalFile.read(url, limits: DescriptionLimits(), allowsPipes: true), from: url)
    }

    /// Reads JSON or YAML. `location` names it in messages.
    public init(_ data: Data, from location: URL? = nil) throws {
        self.location = location
        do {
            actions = try Self.actions(in: DocumentText.parse(data, limits: DescriptionLimits()).json)
        } catch let error as CatalogError {
            throw CatalogError(error.kind, "\(location?.pathText(escaped: false) ?? "The overlay"): \(error)")
        }
    }

    /// The path of its file, in the one spelling by which a file that is named twice is known.
    public var file: String? { location?.resolvedPath }

    init(actions: [OverlayAction]) {
        location = nil
        self.actions = actions
    }

    private static func actions(in json: JSON) throws -> [OverlayAction] {
        guard let version = json["overlay"].scalarText else {
            throw CatalogError(.overlay, "This is not an overlay: it has no \"overlay\" with a version, such as 1.1.0.")
        }
        let features = version.pieces(between: ".").prefix(2).joined(separator: ".")
        guard features == "1.0" || features == "1.1" else {
            throw CatalogError(.overlay, "This is Overlay \(version.prefix(20)). Libretto reads 1.0 and 1.1.")
        }
        guard json["actions"].kind == .array || json["actions"].isNull else {
            throw CatalogError(.overlay, "It has no list of \"actions\".")
        }
        return try json["actions"].elements.enumerated().map { index, action in
            do {
                // The tools of 1.0 took paths that are looser than the RFC's, such as `$.info.x-logo`.
                return try OverlayAction(action, isStrict: features != "1.0")
            } catch {
                throw CatalogError(.overlay, "Action \(index + 1) cannot be read. \(error)")
            }
        }
    }

    /// The document after each action in turn, and a warning for each that matched nothing.
    public func apply(to document: JSON, limits: DescriptionLimits = DescriptionLimits()) throws
        -> (document: JSON, warnings: [String])
    {
        var edited = EditedDocument(document, limits: limits)
        var warnings: [String] = []
        for (index, action) in actions.enumerated() {
            try Task.checkCancellation()
            let name = "Action \(index + 1) of \(location?.lastPathComponent ?? "the overlay")"
            do {
                if try edited.apply(action) { continue }
            } catch let error as CatalogError {
                throw CatalogError(error.kind, "\(name), for \(action.target.query), cannot be applied. \(error)")
            }
            warnings.append("\(name) matches nothing, so it may not be needed any more: \(action.target.query)")
        }
        return (edited.json, warnings)
    }
}

extension URL {
    var resolvedPath: String { resolvingSymlinksInPath().pathText(escaped: false) }
}
