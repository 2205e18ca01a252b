/// The actions that end one fault. If what they replace has changed, none of them applies.
struct Mend {
    private struct Edit {
        let change: OverlayAction.Change
        var steps: [JSONPath.Step] = []
        var precondition: Precondition = Precondition()
        /// Its part in a change of several steps.
        var purpose: String?
    }

    /// Carries a precondition's verdict over the removal of what it tested. The last action takes it away again.
    private static let mark: String = "x-mending"
    /// A longer precondition is written once, and leaves the mark.
    private static let maxRepeatedTests: Int = 4

    /// What it changes.
    let node: Node
    /// Whether it moves or removes what `node` holds, so that the paths of other mends in there no longer hold.
    private(set) var moves: Bool = false
    private var edits: [Edit] = []
    private var remark: String?

    init(_ node: Node) { self.node = node }

    /// Sets a keyword to `true`, which undoes nothing.
    func flagging(_ keyword: String) -> Mend { making([Edit(change: .update(JSON(members: [(keyword, true)])))]) }

    /// Merges an object into the node.
    func updating(_ members: JSON) -> Mend {
        let kept = ["type", "$ref"].filter { node.json[$0].kind == .string && !members[$0].exists }
        var precondition = expecting(kept)
        precondition.expectRoom(for: members, in: node.json)
        return making([Edit(change: .update(members), precondition: precondition)])
    }

    /// Takes keywords out of the node.
    func removing(_ keys: [String]) -> Mend {
        making([Edit(change: .remove, steps: [Self.step(to: keys)], precondition: expecting(keys))], moves: true)
    }

    /// Takes values out of one of the node's lists.
    func removing(_ values: [JSON], from key: String) -> Mend {
        let element: QuerySegment.Operand = .value(.init(JSONPath(steps: []), isFromRoot: false))
        let filter = QuerySegment([.filter(.any(values.map { .equal(element, .literal($0.text())) }))], descends: false)
        let written = values.map { "@ == \($0.text())" }.joined(separator: " || ")
        return making([Edit(change: .remove, steps: [.member(key), .segment(filter, written: "[?\(written)]")])])
    }

    /// Puts other keywords in the place of some.
    /// - Parameter original: Another part of the description, if `members` is a copy of it.
    func replacing(_ keys: [String], with members: JSON, copiedFrom original: JSON? = nil) -> Mend {
        guard !keys.isEmpty else { return updating(members) }
        var old = expecting(keys)
        if let original { old.expect(original, at: original.exactPath.steps, isFromRoot: true) }
        let removed = [Self.step(to: keys)]
        if old.testCount <= Self.maxRepeatedTests, !keys.contains(where: { members[$0].exists }) {
            let update = Edit(change: .update(members), precondition: old)
            return making([update, Edit(change: .remove, steps: removed, precondition: old)], moves: true)
        }
        var marked = Precondition()
        marked.expect(true, at: [.member(Self.mark)])
        let marking: OverlayAction.Change = .update(JSON(members: [(Self.mark, true)]))
        let edits = [
            Edit(change: marking, precondition: old, purpose: "Step 1 marks the place, unless it has changed."),
            Edit(change: .remove, steps: removed, precondition: marked, purpose: "Step 2 removes what was there."),
            Edit(change: .update(members), precondition: marked, purpose: "Step 3 writes it anew."),
            Edit(change: .remove, steps: [.member(Self.mark)], purpose: "Step 4 removes the mark."),
        ]
        return making(edits, moves: true)
    }

    /// Changes the node as a whole.
    func changing(by change: OverlayAction.Change) -> Mend {
        var old = Precondition()
        old.expect(node.json, at: [])
        return making([Edit(change: change, precondition: old)])
    }

    /// Says of each action what was seen.
    func noting(_ remark: String, count: Int) -> Mend {
        var mend = self
        mend.remark = "Seen \(count == 1 ? "once" : "\(count) times"): \(remark)."
        return mend
    }

    /// `root` is the document that the node is in.
    func actions(in root: JSON) throws -> [OverlayAction] {
        try edits.map { edit in
            let steps = try edit.precondition.path(of: node.json, in: root).steps + edit.steps
            var action = OverlayAction(edit.change, at: JSONPath(steps: steps))
            action.remark = [remark, edit.purpose].compactMap(\.self).joined(separator: " ")
            return action
        }
    }

    private func making(_ edits: [Edit], moves: Bool = false) -> Mend {
        var mend = self
        mend.edits = edits
        mend.moves = moves
        return mend
    }

    private func expecting(_ keys: [String]) -> Precondition {
        var precondition = Precondition()
        for key in keys { precondition.expect(node.json[key], at: [.member(key)]) }
        return precondition
    }

    private static func step(to keys: [String]) -> JSONPath.Step {
        guard keys.count > 1 else { return .member(keys[0]) }
        let union = QuerySegment(keys.map { .step(.member($0)) }, descends: false)
        return .segment(union, written: JSON(keys.map { JSON($0) }).text())
    }
}
