/// The actions that end one fault.
struct Mend {
    /// What it changes.
    let node: Node
    /// Whether it moves or removes what `node` holds, so that the paths of other mends in there no longer hold.
    private(set) var moves: Bool = false
    private(set) var actions: [OverlayAction] = []

    init(_ node: Node) { self.node = node }

    /// Merges an object into the node.
    func updating(_ members: JSON) -> Mend { adding(.update(members), below: []) }

    /// Takes keywords out of the node.
    func removing(_ keys: [String]) -> Mend {
        var mend = self
        mend.moves = true
        guard keys.count > 1 else { return keys.isEmpty ? mend : mend.adding(.remove, below: [.member(keys[0])]) }
        let union = QuerySegment(keys.map { .step(.member($0)) }, descends: false)
        return mend.adding(.remove, below: [.segment(union, written: JSON(keys.map { JSON($0) }).text())])
    }

    /// Takes values out of one of the node's lists.
    func removing(_ values: [JSON], from key: String) -> Mend {
        let element: QuerySegment.Operand = .value(.init(JSONPath(steps: []), isFromRoot: false))
        let filter = QuerySegment([.filter(.any(values.map { .equal(element, .literal($0.text())) }))], descends: false)
        let written = values.map { "@ == \($0.text())" }.joined(separator: " || ")
        return adding(.remove, below: [.member(key), .segment(filter, written: "[?\(written)]")])
    }

    /// Puts other keywords in the place of some.
    func replacing(_ keys: [String], with members: JSON) -> Mend { removing(keys).updating(members) }

    func adding(_ change: OverlayAction.Change, below steps: [JSONPath.Step]) -> Mend {
        var mend = self
        mend.actions.append(OverlayAction(change, at: JSONPath(steps: node.json.exactPath.steps + steps)))
        return mend
    }

    /// Says of each action what was seen.
    func noting(_ remark: String, count: Int) -> Mend {
        var mend = self
        for index in actions.indices {
            mend.actions[index].remark = "Seen \(count == 1 ? "once" : "\(count) times"): \(remark)."
        }
        return mend
    }
}
