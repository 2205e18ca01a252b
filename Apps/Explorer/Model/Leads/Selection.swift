import ExplorerCatalog
import ExplorerSession
import Libretto

/// The row or the object under the cursor, with the call that brought it.
struct Selection {
    let object: JSON
    let place: LeadFinder.Place
    let origin: FormCall
    let reply: Reply

    /// `nil` unless the view shows JSON from a call. `root` is the call's own result, which `view` was opened from.
    init?(in view: ResultView, root: ResultView) {
        guard let origin = root.origin, let reply = root.reply, root.failure == nil else { return nil }
        self.origin = origin
        self.reply = reply
        if view.tab == .table, let row = view.selection {
            object = row
            place = .row
            return
        }
        guard view.tab == .tree, var cursor = view.tree?.cursor else { return nil }
        while cursor.depth > 0, cursor.value.kind != .object { cursor.ascend() }
        object = cursor.value
        if cursor.depth == 0 {
            place = view === root ? .whole : .row
        } else if view === root, let items = reply.items, cursor.key == nil,
            items.dropFirst(cursor.indices[cursor.depth]).first == object
        {
            place = .row
        } else {
            while cursor.depth > 0, cursor.key == nil { cursor.ascend() }
            place = .member(cursor.key ?? "")
        }
    }

    /// What to call it in the breadcrumb. The whole reply has its name there already.
    var name: String? {
        if case .whole = place { return nil }
        return object.label ?? object["id"].string ?? object["id"].numberText
    }

    var graphQLLinks: GraphQLLinks? { origin.call.graphQL.flatMap { GraphQLLinks(from: object, answering: $0) } }

    func leads(in session: Session) -> [Lead] {
        if origin.call.graphQL != nil { return graphQLLinks?.links.map(Lead.init) ?? [] }
        let finder = finder(in: OperationIndex(session))
        guard let catalog = session.description?.catalog, let response = reply.response else { return finder.leads() }
        return finder.leads(declared: finder.declaredLeads(of: response, body: reply.json ?? .null, in: catalog))
    }

    func finder(in index: OperationIndex) -> LeadFinder {
        LeadFinder(object, at: place, answering: origin.call.request, index: index)
    }
}
