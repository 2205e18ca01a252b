import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// Tells one record from a page of a list. A record may hold a list of its own, such as its tags.
public struct RecordSigns: Sendable {
    /// What an envelope may have beside its list.
    private static let trimmings: Set<String> = EnvelopeName.trimmings.union([
        "code", "message", "error", "errors", "warnings", "meta", "metadata", "links", "count", "took", "query",
        "version", "timestamp",
    ])

    private let call: PreparedCall
    private let isListStated: Bool
    private let seeksList: Bool

    /// For the first reply to `call`.
    /// - Parameter seeksList: Whether items are wanted. Then a record needs an id, and must hold no list of records.
    public init(_ call: PreparedCall, settings: SessionSettings, seeksList: Bool = false) {
        self.call = call
        self.seeksList = seeksList
        isListStated = settings.list.describesPages || call.graphQL?.list != nil
    }

    /// Whether what was read as `page` is one record, and its items only a member of that.
    public func isRecord(_ page: Page<JSON>) -> Bool {
        guard !isListStated, page.body.kind == .object, !page.showsPaging, let path = page.collectionKeyPath?.steps
        else { return false }
        // Only an envelope around nothing else shows that an object's values are a list.
        if path.last == .wildcard { return !seeksList && (path.count == 1 || page.body.count > 1) }
        if seeksList, page.elements.allSatisfy({ $0.kind == .object }) || Self.id(of: page.body) == nil { return false }
        guard let name = path.last?.key, !path.contains(.wildcard) else { return false }
        let address = call.request.url.deletingPathExtension().lastPathComponent
        let holder = page.body[path: JSONPath(steps: path.dropLast())]
        let id = Self.id(of: holder) ?? Self.id(of: page.body)
        if id == address { return true }
        guard name.bareWord != address.bareWord, !EnvelopeName.lists.contains(name.bareWord) else { return false }
        if id != nil { return true }
        guard holder.keys.contains(where: { $0 != name && !Self.trimmings.contains($0.bareWord) }) else {
            return false
        }
        let holdsScalars = page.elements.allSatisfy { $0.kind != .object && $0.kind != .array }
        return (holdsScalars && !page.elements.isEmpty) || isDescribedAsItem
    }

    /// The body, if reading it as a page failed only because it is one record.
    public func record(behind error: any Error) -> JSON? {
        guard !isListStated, let error = error as? NetworkError, (error.cause as? PagingError)?.kind == .itemsNotFound,
            let body = try? error.response?.decode(JSON.self), body.kind == .object
        else { return nil }
        if let graphQL = call.graphQL, graphQL.isAboutOneValue {
            let value = body[path: graphQL.query.resultPath]
            return value.exists ? value : nil
        }
        if seeksList { return Self.id(of: body) != nil && !Self.holdsRows(body, skipping: "links") ? body : nil }
        // Without an identity, it may be a page with several lists.
        return Self.id(of: body) != nil || isDescribedAsItem || !Self.holdsRows(body) ? body : nil
    }

    /// The one object that a GraphQL call is about, if it came beside the errors that the call failed for.
    public func partialRecord(behind error: any Error) -> JSON? {
        guard let graphQL = call.graphQL, graphQL.isAboutOneValue, let response = (error as? NetworkError)?.response,
            let value = try? response.decode(JSON.self, at: graphQL.query.resultPath)
        else { return nil }
        return value.kind == .object ? value : nil
    }

    private var isDescribedAsItem: Bool {
        guard let endpoint = call.spec.endpoint, let schema = endpoint.success?.contents.first?.schema,
            schema.kind == .object
        else { return false }
        return endpoint.path.hasSuffix("}") || schema.properties.contains { IDName.words.contains($0.name.bareWord) }
    }

    private static func holdsRows(_ value: JSON, skipping name: String? = nil) -> Bool {
        value[0].kind == .object || value.members.contains { $0.key != name && holdsRows($0.value) }
    }

    private static func id(of object: JSON) -> String? {
        let ids = object.members.prefix(200).filter { IDName.words.contains($0.key.bareWord) }
        return ids.compactMap { $0.value.string ?? $0.value.numberText }.first
    }
}
