extension JSON: Hashable {
    /// Compares by meaning: white space, escapes, the order of keys and the spelling of numbers do not matter.
    public static func == (left: JSON, right: JSON) -> Bool {
        var pairs = [(left, right)]
        while let (left, right) = pairs.popLast() {
            guard left.tag == right.tag, left.count == right.count else { return false }
            if left.isWritten(like: right) { continue }
            switch left.tag {
            case .number: guard left.number(ExactNumber.init) == right.number(ExactNumber.init) else { return false }
            case .string: guard left.stringContent.utf8.elementsEqual(right.stringContent.utf8) else { return false }
            case .array: pairs += zip(left.elements, right.elements)
            case .object: pairs += left.members.map { ($0.value, right[$0.key]) }
            case .null, .false, .true, .missing: break
            }
        }
        return true
    }

    /// Hashes the value and its direct children.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(shallowHash)
        for element in elements { hasher.combine(element.shallowHash) }
        hasher.combine(members.reduce(0) { $0 &+ ($1.key.hashValue ^ $1.value.shallowHash) })
    }

    private var shallowHash: Int {
        var hasher = Hasher()
        hasher.combine(tag)
        hasher.combine(count)
        hasher.combine(string)
        hasher.combine(number(ExactNumber.init))
        return hasher.finalize()
    }

    private func isWritten(like other: JSON) -> Bool {
        read { node, source in other.read { node.text(in: source).hasSameBytes(as: $0.text(in: $1)) } }
    }
}
