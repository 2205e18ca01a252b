/// Follows JSON Pointers. `JSON` finds a member by going through them all, so thousands of references into thousands of
/// components would take millions of steps.
struct PointerIndex {
    /// The members of each large object that was passed, by its file and its keys.
    private var objects: [[String]: [String: JSON]] = [:]

    mutating func value(at reference: Reference, in file: JSON) -> JSON {
        var value = file
        var place = [reference.document]
        for step in reference.pointer.steps {
            if objects[place] == nil, value.kind == .object, value.count > 16 {
                objects[place] = Dictionary(value.members.map { ($0.key, $0.value) }) { first, _ in first }
            }
            value = objects[place].map { $0[step.text] ?? .missing } ?? value[step: step]
            place.append(step.text)
        }
        return value
    }
}
