/// The least overlay that makes some replies valid.
///
/// It goes in rounds, since one mend can uncover the next: a value of a new type may also be missing from an `enum`.
public struct Mending: Sendable {
    /// Says why differences remain.
    public static let limitation: String =
        "Some differences remain. An overlay cannot mend a body that is unreadable, of no stated type or of one that "
        + "its schema cannot be held to, or a schema in another file."
    private static let maxRounds: Int = 40

    /// The description with the overlay.
    public internal(set) var catalog: Catalog
    /// What no overlay can change: a body that is not JSON, a schema in another file, or what could not be checked.
    public private(set) var remaining: ReplyCheck = ReplyCheck()
    private(set) var actions: [OverlayAction] = []

    init(
        _ original: Catalog, toFit replies: [SeenReply], isSecret: @escaping (_ text: String, _ name: String) -> Bool
    ) throws {
        catalog = original
        let shape = SeenShape(dialect: SchemaDialect(of: original), isSecret: isSecret)
        for round in 0...Self.maxRounds {
            var inspection = ReplyInspection(catalog)
            for reply in replies { inspection.inspect(reply) }
            try Task.checkCancellation()
            let found = round < Self.maxRounds ? try nextActions(for: inspection, shape: shape) : []
            guard !found.isEmpty, found.map(\.json) != actions.suffix(found.count).map(\.json) else {
                remaining = inspection.check
                return
            }
            catalog = try catalog.applying(Overlay(actions: found))
            actions += found
        }
    }

    /// How many actions the overlay has.
    public var actionCount: Int { actions.count }

    private func nextActions(for inspection: ReplyInspection, shape: SeenShape) throws -> [OverlayAction] {
        guard let root = catalog.source?.root else { return [] }
        let responses = inspection.replyFaults.compactMap(ResponseMender(shape: shape, root: root).mend)
        // An event whose data is not JSON is broken, whatever is described.
        let faults = inspection.schemaFaults.filter { $0.kind != .keyword("contentSchema") }
        let schemas = faults.grouped(by: \.node.json.identity).map(\.elements).map(SchemaMender(shape: shape).mend)
        // An overlay reaches only the first file.
        let mends = (responses + schemas).filter { $0.node.document == root.document }
        // Each place changes once in a round, and nothing is moved while something inside it changes.
        let chosen = mends.unique(by: \.node.json.identity)
        let starts = chosen.map(\.node.json.byteRange.lowerBound)
        let free = chosen.filter { mend in
            !mend.moves || starts.count(where: mend.node.json.byteRange.contains) == 1
        }
        return try free.flatMap { try $0.actions(in: root.json) }
    }
}
