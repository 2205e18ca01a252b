import LibrettoPlumbing

/// What has been encoded so far. Text cannot be written as it comes: keys are sorted, and a model may go on with any
/// container that it has kept.
struct ValueTree: ~Copyable {
    enum Kind: UInt8 {
        /// Nothing has been encoded, which is written as `{}`.
        case unset
        /// A scalar. In an array, a run of them with their commas.
        case text
        case array, object
        /// Its encoding threw, and the model carried on without it.
        case dropped
    }

    struct Node: BitwiseCopyable {
        /// The first eight bytes of the key, as a number that sorts as they do.
        var keyPrefix: UInt64 = 0
        /// The range in `text` of the key as it is written, with its colon.
        var labelStart: Int = 0
        var labelEnd: Int = 0
        /// For text, its range in `text`. For a container, its first and last child, or 0.
        var first: Int = 0
        var last: Int = 0
        /// The next child of its parent, or 0.
        var next: Int = 0
        /// How many elements an array has.
        var count: Int = 0
        /// If the key has escapes, the count of its own bytes, which follow its label.
        var rawKeyCount: UInt32 = 0
        var kind: Kind = .unset
        /// Whether it adds to an earlier container under the same key, as `nestedContainer` does.
        var continues: Bool = false
    }

    /// JSON nested this deep is refused by most parsers.
    struct TooDeep: Error {}

    static let root: Int = 0
    static let depthLimit: Int = 512

    var nodes: GrowingBuffer<Node> = GrowingBuffer(capacity: 64)
    var text: GrowingBuffer<UInt8> = GrowingBuffer(capacity: 1024)

    init() { nodes.append(Node()) }

    /// Adds a member to an object.
    @inline(__always)
    mutating func addMember(_ key: String, to parent: Int) -> Int { key.withBytes { addMember($0, to: parent) } }

    @inline(never)
    private mutating func addMember(_ key: UnsafeBufferPointer<UInt8>, to parent: Int) -> Int {
        var node = Node(keyPrefix: key.firstWord.byteSwapped, labelStart: text.count)
        let isPlain = text.append(quoting: key)
        text.append(UInt8(ascii: ":"))
        node.labelEnd = text.count
        if !isPlain, let start = key.baseAddress {
            node.rawKeyCount = UInt32(clamping: key.count)
            text.append(start, count: key.count)
        }
        return link(node, to: parent)
    }

    /// Adds an element to an array.
    mutating func addElement(to parent: Int) -> Int {
        nodes[parent].count &+= 1
        return link(Node(), to: parent)
    }

    /// Adds a scalar to an array, as more of the one before where that is possible.
    @inline(__always)
    mutating func addElement(to parent: Int, writing write: (inout GrowingBuffer<UInt8>) -> Void) {
        let last = nodes[parent].last
        guard last != 0, nodes[last].continues, nodes[last].kind == .text, nodes[last].last == text.count else {
            let node = addElement(to: parent)
            nodes[node].continues = true
            return set(node, writing: write)
        }
        text.append(UInt8(ascii: ","))
        write(&text)
        nodes[last].last = text.count
        nodes[parent].count &+= 1
    }

    /// Makes a node a scalar.
    @inline(__always)
    mutating func set(_ node: Int, writing write: (inout GrowingBuffer<UInt8>) -> Void) {
        let start = text.count
        write(&text)
        nodes[node].kind = .text
        nodes[node].first = start
        nodes[node].last = text.count
    }

    mutating func encoded() throws(TooDeep) -> Data {
        // Each node may add a comma and two brackets.
        var output = GrowingBuffer<UInt8>(capacity: text.count + 3 * nodes.count)
        var members = GrowingBuffer<Int>(capacity: 64)
        try write(Self.root, depth: 1, to: &output, members: &members)
        return output.data()
    }

    @inline(__always)
    private mutating func link(_ node: Node, to parent: Int) -> Int {
        let index = nodes.count
        nodes.append(node)
        let last = nodes[parent].last
        if last == 0 { nodes[parent].first = index } else { nodes[last].next = index }
        nodes[parent].last = index
        return index
    }

    /// - Parameter members: The sorted members of each object that is being written, as a stack.
    private mutating func write(
        _ index: Int, depth: Int, to output: inout GrowingBuffer<UInt8>, members: inout GrowingBuffer<Int>
    )
        throws(TooDeep)
    {
        let node = nodes[index]
        if node.kind == .text { return output.append(text.start + node.first, count: node.last &- node.first) }
        guard depth < Self.depthLimit else { throw TooDeep() }
        let base = members.count
        var child = node.first
        while child != 0 {
            if nodes[child].kind != .dropped { members.append(child) }
            child = nodes[child].next
        }
        let isArray = node.kind == .array
        if !isArray { sort(&members, from: base) }
        output.append(UInt8(ascii: isArray ? "[" : "{"))
        for position in base..<members.count {
            let member = members[position]
            if position > base { output.append(UInt8(ascii: ",")) }
            let start = nodes[member].labelStart
            // A scalar mostly lies right after its key.
            if nodes[member].kind == .text, nodes[member].first == nodes[member].labelEnd {
                output.append(text.start + start, count: nodes[member].last &- start)
                continue
            }
            output.append(text.start + start, count: nodes[member].labelEnd &- start)
            try write(member, depth: depth &+ 1, to: &output, members: &members)
        }
        output.append(UInt8(ascii: isArray ? "]" : "}"))
        members.count = base
    }

    /// Orders members by the bytes of their keys. Of those with one key the last stays, or they are joined.
    private mutating func sort(_ members: inout GrowingBuffer<Int>, from base: Int) {
        var run = UnsafeMutableBufferPointer(start: members.start + base, count: members.count &- base)
        if run.count > 32 {
            run.sort { precedes($0, $1) }
        } else {
            for end in run.indices.dropFirst() {
                let member = run[end]
                var place = end
                while place > 0, precedes(member, run[place &- 1]) {
                    run[place] = run[place &- 1]
                    place &-= 1
                }
                run[place] = member
            }
        }
        var kept = 0
        for member in run {
            if kept > 0, nodes[member].keyPrefix == nodes[run[kept &- 1]].keyPrefix,
                key(of: member).elementsEqual(key(of: run[kept &- 1]))
            {
                kept &-= 1
                join(run[kept], into: member)
            }
            run[kept] = member
            kept &+= 1
        }
        members.count = base &+ kept
    }

    private mutating func join(_ earlier: Int, into later: Int) {
        let old = nodes[earlier]
        guard nodes[later].continues, nodes[later].kind == old.kind, old.last != 0 else { return }
        nodes[old.last].next = nodes[later].first
        nodes[later].first = old.first
        if nodes[later].last == 0 { nodes[later].last = old.last }
    }

    @inline(__always)
    private func precedes(_ one: Int, _ other: Int) -> Bool {
        if nodes[one].keyPrefix != nodes[other].keyPrefix { return nodes[one].keyPrefix < nodes[other].keyPrefix }
        let (left, right) = (key(of: one), key(of: other))
        // Members of joined containers are not in the order in which they were encoded.
        return left.elementsEqual(right) ? one < other : left.lexicographicallyPrecedes(right)
    }

    @inline(__always)
    private func key(of node: Int) -> UnsafeBufferPointer<UInt8> {
        let (start, end) = (nodes[node].labelStart, nodes[node].labelEnd)
        guard nodes[node].rawKeyCount == 0 else {
            return UnsafeBufferPointer(start: text.start + end, count: Int(nodes[node].rawKeyCount))
        }
        return UnsafeBufferPointer(start: text.start + start + 1, count: end &- start &- 3)
    }
}
