/// A YAML document in which an alias shares its anchor's value. Each value knows the size and depth that it expands
/// to, so a document that would pass a limit is refused before it takes the memory.
struct YAMLTree {
    enum Kind { case scalar, mergeKey, sequence, mapping }

    struct Value {
        let kind: Kind
        /// In `text` for a scalar, and in `children` for the rest. A mapping's keys and values alternate.
        let range: Range<Int>
        let size: Int
        var depth: Int = 0
    }

    /// YAML that is well formed and has no meaning as JSON.
    struct Refusal: Error {
        let problem: String
    }

    private typealias Frame = (kind: Kind, start: Int, anchor: String?)

    /// The JSON of each scalar.
    private(set) var text: [UInt8] = []
    private(set) var children: [Value] = []
    private(set) var root: Value?
    private var frames: [Frame] = []
    /// The children of the collections that are still open.
    private var stack: [Value] = []
    private var anchors: [String: Value] = [:]
    private let limits: DescriptionLimits
    private var room: Int

    init(limits: DescriptionLimits, used: Int) {
        self.limits = limits
        room = limits.maxSize - used
    }

    /// `isTyped` says that the scalar may be other than a string.
    mutating func add(scalar bytes: YAMLScalar.Bytes, isTyped: Bool, anchor: String?) throws {
        let (start, isKey) = (text.count, expectsKey)
        if isTyped, !isKey, let literal = YAMLScalar.literal(bytes) {
            text += literal.utf8
        } else {
            YAMLScalar.quote(bytes, into: &text)
        }
        let isMerge = isKey && isTyped && bytes.count == 2 && bytes.elementsEqual("<<".utf8)
        let value = Value(kind: isMerge ? .mergeKey : .scalar, range: start..<text.count, size: text.count - start)
        if let anchor { anchors[anchor] = value }
        try spend(value.size)
        try place(value)
    }

    mutating func add(alias name: String) throws {
        guard var value = anchors[name] else {
            let isOpen = frames.contains { $0.anchor == name }
            throw Refusal(
                problem: "the alias *\(name) " + (isOpen ? "is inside its own anchor" : "has no anchor before it"))
        }
        if expectsKey, value.kind == .scalar, text[value.range.lowerBound] != 0x22 {
            let start = text.count
            text += [0x22] + text[value.range] + [0x22]
            value = Value(kind: .scalar, range: start..<text.count, size: value.size + 2)
        }
        try spend(value.size)
        try place(value)
    }

    mutating func open(_ kind: Kind, anchor: String?) throws {
        // A merged mapping and its list add two levels that the result does not have.
        guard frames.count - 2 < limits.maxDepth else { throw limits.depthError }
        if let anchor { anchors[anchor] = nil }
        frames.append((kind, stack.count, anchor))
    }

    mutating func close() throws {
        guard let (kind, first, anchor) = frames.popLast() else { return }
        let start = children.count
        if kind == .mapping, stack[first...].contains(where: { $0.kind == .mergeKey }) {
            children += try merged(stack[first...])
        } else {
            children += stack[first...]
        }
        stack.removeSubrange(first...)
        var (size, depth) = (2 + max(children.count - start - 1, 0), 0)
        for child in children[start...] { (size, depth) = (size + child.size, max(depth, child.depth)) }
        guard depth < limits.maxDepth else { throw limits.depthError }
        let value = Value(kind: kind, range: start..<children.count, size: size, depth: depth + 1)
        // An anchor of the same name within this one came later in the text, and so is the one that counts.
        if let anchor, anchors[anchor] == nil { anchors[anchor] = value }
        try spend(2 + max(value.range.count - 1, 0))
        try place(value)
    }

    private var expectsKey: Bool {
        guard let last = frames.indices.last else { return false }
        return frames[last].kind == .mapping && (stack.count - frames[last].start).isMultiple(of: 2)
    }

    private mutating func spend(_ size: Int) throws {
        guard size <= room else { throw limits.sizeError }
        room -= size
    }

    private mutating func place(_ value: Value) throws {
        guard frames.isEmpty else {
            guard !expectsKey || value.depth == 0 else {
                throw Refusal(problem: "a key is a list or a mapping. Quote it if it starts with a bracket or a brace")
            }
            return stack.append(value)
        }
        guard value.kind != .scalar || !text[value.range].elementsEqual("null".utf8) else { return }
        guard root == nil else { throw Refusal(problem: "a second document ends here, and a file may have only one") }
        root = value
    }
}
